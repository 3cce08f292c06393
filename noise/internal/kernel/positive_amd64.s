#include "textflag.h"

// func positiveVector(row *Row) uint64
// It takes eight lanes at a time, from the last, with AVX2.
TEXT ·positiveVector(SB), NOSPLIT, $0-16
	MOVQ  row+0(FP), SI
	MOVQ  $224, CX
	VPXOR Y0, Y0, Y0

next:
	VMOVDQU   (SI)(CX*1), Y1
	VPCMPGTD  Y0, Y1, Y1
	VMOVMSKPS Y1, BX
	SHLQ      $8, AX
	ORQ       BX, AX
	SUBQ      $32, CX
	JGE       next
	VZEROUPPER
	MOVQ      AX, ret+8(FP)
	RET
