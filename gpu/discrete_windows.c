// A laptop with two GPUs gives a program the discrete one only if the executable exports these.

__declspec(dllexport) unsigned long NvOptimusEnablement = 1;
__declspec(dllexport) int AmdPowerXpressRequestHighPerformance = 1;
