package glwindow

// #include <pthread.h>
import "C"

// mayOpen reports whether this thread may open a window. On any other, Cocoa ends the program.
func mayOpen() bool { return C.pthread_main_np() != 0 }
