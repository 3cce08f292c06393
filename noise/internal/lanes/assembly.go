package lanes

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// The layout of kernel.Call and kernel.Row, in bytes. Assembly takes the field offsets from go_asm.h.
const (
	rowBytes     = 256
	rowShift     = 8
	widestVector = 64
)

// General registers: AX is the call, BX the octave, CX the lanes left, DX the spill area, R14 the rows, R15 the table.
var argumentRegisters = []string{"SI", "DI", "R8", "R9", "R10", "R11", "R12", "R13"}

// An instructionSet describes a family of vector instructions.
type instructionSet struct {
	name, prefix     string
	bytes, registers int
	wide             bool // AVX-512: operands can broadcast, and comparisons write mask registers
}

var instructionSets = []instructionSet{{"AVX2", "Y", 32, 16, false}, {"AVX512", "Z", 64, 32, true}}

var mnemonics = map[op]string{
	opAdd: "VADDPS", opSub: "VSUBPS", opMul: "VMULPS", opMin: "VMINPS", opMax: "VMAXPS", opPositive: "VPMAXSD",
	opIntAdd: "VPADDD", opIntSub: "VPSUBD", opIntMul: "VPMULLD",
	opIntMin: "VPMINSD", opIntMax: "VPMAXSD", opUnsignedMin: "VPMINUD",
	opAnd: "VANDPS", opAndNot: "VANDNPS", opOr: "VORPS", opXor: "VXORPS",
	opShiftLeft: "VPSLLVD", opShiftRight: "VPSRLVD", opShiftSigned: "VPSRAVD",
	opToFloat: "VCVTDQ2PS", opToInt: "VCVTTPS2DQ",
}

var commutes = []op{opAdd, opMul, opIntAdd, opIntMul, opAnd, opOr, opXor}

// An assembler writes one kernel for one instruction set. When registers run out, it gives up the value whose
// next use is farthest away.
type assembler struct {
	instructionSet
	code      strings.Builder
	constants map[uint32]bool
	holder    []*node         // by register
	uses      map[*node][]int // the steps that have yet to read a value
	spilled   map[*node]int   // byte offsets in the spill area
}

// value looks through casts, which cost nothing in a vector register.
func (n *node) value() *node {
	for n != nil && (n.op == opBits || n.op == opFromBits) {
		n = n.a
	}
	return n
}

func (a *assembler) emit(mnemonic string, operands ...string) {
	fmt.Fprintf(&a.code, "\t%s %s\n", mnemonic, strings.Join(operands, ", "))
}

func (a *assembler) register(register int) string { return fmt.Sprint(a.prefix, register) }

// home returns where a value is in memory, and whether that is a single word to be broadcast.
func (a *assembler) home(n *node) (address string, broadcast bool) {
	switch n.op {
	case opConstant:
		a.constants[n.bits] = true
		return fmt.Sprintf("c%08x<>(SB)", n.bits), a.wide
	case opParam:
		return fmt.Sprintf("Call_Params+%d(AX)", 4*n.bits), true
	case opOctave:
		return fmt.Sprintf("Octave_%s(BX)", n.name), true
	case opLength:
		return "Call_Data+8(AX)", true
	case opLoad:
		return fmt.Sprintf("%d(%s)", rowBytes*(n.bits&255), argumentRegisters[n.bits>>8]), false
	default:
		return fmt.Sprintf("%d(DX)", a.spilled[n]), false
	}
}

// claim gives n a register that holds none of the values in keep.
func (a *assembler) claim(n *node, keep ...*node) string {
	best := -1
	for r, held := range a.holder {
		if held != nil && slices.Contains(keep, held) {
			continue
		}
		if len(a.uses[held]) == 0 {
			a.holder[r] = n
			return a.register(r)
		}
		if best < 0 || a.uses[held][0] > a.uses[a.holder[best]][0] {
			best = r
		}
	}
	victim := a.holder[best]
	if _, saved := a.spilled[victim]; !saved && !victim.leaf() {
		a.spilled[victim] = len(a.spilled) * a.bytes
		address, _ := a.home(victim)
		a.emit("VMOVUPS", a.register(best), address)
	}
	a.holder[best] = n
	return a.register(best)
}

// load returns the register that holds n, fetching it if need be.
func (a *assembler) load(n *node, keep ...*node) string {
	if r := slices.Index(a.holder, n); r >= 0 {
		return a.register(r)
	}
	register := a.claim(n, keep...)
	if address, broadcast := a.home(n); broadcast {
		a.emit("VBROADCASTSS", address, register)
	} else {
		a.emit("VMOVUPS", address, register)
	}
	return register
}

// operand is like load, but leaves n in memory where the instruction can read it there.
func (a *assembler) operand(n, keep *node) (text, suffix string) {
	address, broadcast := a.home(n)
	switch {
	case slices.Contains(a.holder, n) || broadcast && !a.wide:
		return a.load(n, keep), ""
	case broadcast:
		return address, ".BCST"
	}
	return address, ""
}

func (a *assembler) used(values ...*node) {
	for _, n := range values {
		if n != nil {
			a.uses[n] = a.uses[n][1:]
		}
	}
}

func (a *assembler) compute(n *node) {
	x, y := n.a.value(), n.b.value()
	if slices.Contains(commutes, n.op) && !slices.Contains(a.holder, x) {
		x, y = y, x
	}
	first := a.load(x, y)
	mnemonic, operands := mnemonics[n.op], []string{first}
	switch {
	case n.op == opLookup || n.op == opFetch:
		a.gather(n, x, first)
		return
	case n.op == opFloor:
		mnemonic, operands = map[bool]string{false: "VROUNDPS", true: "VRNDSCALEPS"}[a.wide], []string{"$9", first}
	case n.op >= opShiftLeft && n.op <= opShiftSigned && y.op == opConstant:
		mnemonic, operands = strings.Replace(mnemonic, "VD", "D", 1), []string{fmt.Sprint("$", y.bits), first}
	case y != nil:
		second, suffix := a.operand(y, x)
		if n.op == opLess {
			mnemonic, operands = "VCMPPS"+suffix, []string{"$1", second, first}
		} else {
			mnemonic, operands = mnemonic+suffix, []string{second, first}
		}
	}
	a.used(x, y)
	if n.op == opLess && a.wide {
		a.emit(mnemonic, append(operands, "K1")...)
		mnemonic, operands = "VPMOVM2D", []string{"K1"}
	}
	a.emit(mnemonic, append(operands, a.claim(n))...)
}

// gather reads the table or the data. Its index, mask and result must be in three different registers.
func (a *assembler) gather(n, index *node, indexRegister string) {
	result, address := a.claim(n, index), "(R15)("+indexRegister+"*4)"
	a.emit("MOVQ", map[op]string{opLookup: "Call_Table(AX)", opFetch: "Call_Data(AX)"}[n.op], "R15")
	if a.wide {
		a.emit("KXNORW", "K0", "K0", "K1")
		a.emit("VPGATHERDD", address, "K1", result)
	} else {
		mask := a.claim(nil, index, n)
		a.emit("VPCMPEQD", mask, mask, mask)
		a.emit("VPGATHERDD", mask, address, result)
	}
	a.used(index)
}

func (a *assembler) function(k *Kernel) string {
	steps := slices.DeleteFunc(slices.Clone(k.nodes), func(n *node) bool { return n.leaf() || n.value() != n })
	for step, n := range steps {
		for _, input := range []*node{n.a.value(), n.b.value()} {
			if input != nil {
				a.uses[input] = append(a.uses[input], step)
			}
		}
	}
	var head strings.Builder
	for i, arg := range k.args {
		fmt.Fprintf(&head, "\tMOVLQSX Call_Args+%d(AX), %[2]s\n\tSHLQ $%[3]d, %[2]s\n\tADDQ R14, %[2]s\n",
			4*i, argumentRegisters[i], rowShift)
		for _, n := range arg.stored {
			a.uses[n.value()] = append(a.uses[n.value()], len(steps))
		}
	}
	for _, n := range steps {
		a.compute(n)
	}
	for i, arg := range k.args {
		for row, n := range arg.stored {
			a.emit("VMOVUPS", a.load(n.value()), fmt.Sprintf("%d(%s)", rowBytes*row, argumentRegisters[i]))
			a.used(n.value())
		}
	}
	for i := range k.args {
		a.emit("ADDQ", fmt.Sprint("$", a.bytes), argumentRegisters[i])
	}
	return fmt.Sprintf("TEXT %s%s<>(SB), NOSPLIT|NOFRAME, $0\n%snext:\n%s\tSUBQ $%d, CX\n\tJG next\n\tRET\n\n",
		k.name, a.name, &head, &a.code, a.bytes/4)
}

// driver is the only function of an instruction set that Go calls. It makes a list of calls once for each octave,
// and hands the kernels their arguments in registers: most take less time than a call from Go does.
// Its arguments are the set's name, the bytes of its frame, and the bytes of the widest vector.
const driver = `// func run%[1]s(rows *Row, calls []Call, octaves []Octave, count int)
TEXT ·run%[1]s(SB), $%[2]d-64
	MOVQ rows+0(FP), R14
	MOVQ octaves_base+32(FP), BX
	LEAQ %[3]d(SP), DX
	ANDQ $-%[3]d, DX
octave:
	MOVQ calls_base+8(FP), AX
	MOVQ calls_len+16(FP), CX
	MOVQ CX, left-8(SP)
call:
	MOVQ Call_Kernel(AX), SI
	MOVQ Kernel_index(SI), SI
	LEAQ entries%[1]s<>(SB), DI
	MOVQ (DI)(SI*8), SI
	MOVQ count+56(FP), CX
	CALL SI
	ADDQ $Call__size, AX
	DECQ left-8(SP)
	JG call
	ADDQ $Octave__size, BX
	DECQ octaves_len+40(FP)
	JG octave
	VZEROUPPER
	RET

`

// variants returns each kernel followed by the same without gradients. A kernel's place in this list is its index.
func variants(kernels []*Kernel) (all []*Kernel) {
	for _, k := range kernels {
		all = append(all, k, k.withoutGradients())
	}
	return all
}

// Assembly returns the kernels for AVX2 and AVX-512, and the driver of each set.
func Assembly(kernels []*Kernel) []byte {
	assembly := []byte(banner + "#include \"go_asm.h\"\n#include \"textflag.h\"\n\n")
	constants := map[uint32]bool{}
	for _, set := range instructionSets {
		spills := 0
		var entries []byte
		for i, k := range variants(kernels) {
			a := assembler{
				instructionSet: set, constants: constants, holder: make([]*node, set.registers),
				uses: map[*node][]int{}, spilled: map[*node]int{},
			}
			assembly = append(assembly, a.function(k)...)
			spills = max(spills, len(a.spilled))
			entries = fmt.Appendf(entries, "DATA entries%[1]s<>+%[2]d(SB)/8, $%[3]s%[1]s<>(SB)\n",
				set.name, 8*i, k.name)
		}
		assembly = fmt.Appendf(assembly, "%sGLOBL entries%s<>(SB), RODATA|NOPTR, $%d\n\n",
			entries, set.name, 8*2*len(kernels))
		assembly = fmt.Appendf(assembly, driver, set.name, spills*set.bytes+widestVector+8, widestVector)
	}
	for _, bits := range slices.Sorted(maps.Keys(constants)) {
		for offset := 0; offset < 32; offset += 8 {
			assembly = fmt.Appendf(assembly, "DATA c%08[1]x<>+%[2]d(SB)/8, $0x%08[1]x%08[1]x\n", bits, offset)
		}
		assembly = fmt.Appendf(assembly, "GLOBL c%08x<>(SB), RODATA|NOPTR, $32\n", bits)
	}
	return assembly
}
