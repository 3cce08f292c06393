package report

import (
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
)

// The file starts and ends a document of its own, unless one is under way.
const (
	laTeXStart = `% Tables of planet bench. \input this file, or compile it alone. It needs no package.
\makeatletter
\ifx\@nodocument\relax
  \def\planetStart{}\def\planetBreak{}\def\planetEnd{}
\else
  \def\planetStart{\documentclass{article}\textwidth=7in\oddsidemargin=-.25in\begin{document}}
  \def\planetBreak{\clearpage}\def\planetEnd{\end{document}}
\fi
\makeatother
\planetStart

`
	laTeXEnd = "\\planetEnd\n"
)

var (
	laTeXSigns = strings.NewReplacer(
		`\`, `\textbackslash{}`, "{", `\{`, "}", `\}`, "$", `\$`, "&", `\&`, "#", `\#`, "%", `\%`, "_", `\_`,
		"^", `\textasciicircum{}`, "~", `\textasciitilde{}`, "<", `\textless{}`, ">", `\textgreater{}`,
		"|", `\textbar{}`, "[", "{[}", "]", "{]}", "--", "-{}-", "±", `$\pm$`,
	)
	beyondPDFLaTeX = regexp.MustCompile(`[^ -~À-ÏÑ-ÖØ-Ýß-ïñ-öø-ýÿ]`)
	beyondLabels   = regexp.MustCompile(`[^a-z0-9]+`)
)

// laTeX returns text as LaTeX prints it. A character that would stop pdfLaTeX is shown there by its number.
func laTeX(text string) string {
	return beyondPDFLaTeX.ReplaceAllStringFunc(laTeXSigns.Replace(text), func(character string) string {
		return fmt.Sprintf(`{\ifdefined\Umathchar{%s}\else{[%U]}\fi}`, character, []rune(character)[0])
	})
}

// writeLaTeX writes the main tables of each group, with labels such as tab:1-descent-equal.
func (r *Report) writeLaTeX(w io.Writer) error {
	text := []byte(laTeXStart)
	for i, g := range r.Summary.Groups() {
		for _, t := range []table{overview(&g), atEqualError(&g), images(&g)} {
			if len(t.Rows) == 0 {
				continue
			}
			caption := slices.Concat([]string{t.Caption + ".", "The flight is " + title(g.Rows[0].Key) + ".",
				r.conditions()},
				r.warnings())
			words := fmt.Sprint(i+1, " ", strings.ToLower(g.Rows[0].Flight), " ", t.name)
			label := beyondLabels.ReplaceAllString(words, "-")
			text = fmt.Appendf(text, "\\begin{table*}\n\\centering\\footnotesize\\setlength{\\tabcolsep}{3.5pt}\n"+
				"\\caption{%s}\n\\label{tab:%s}\n%s\\end{table*}\n\n",
				laTeX(strings.Join(caption, " ")), label, t.tabular())
		}
		text = append(text, "\\planetBreak\n"...)
	}
	_, err := w.Write(append(text, laTeXEnd...))
	return err
}

func (t table) tabular() string {
	line := func(row int, cells []string) string {
		escaped := make([]string, len(cells))
		for column, cell := range cells {
			if escaped[column] = laTeX(cell); t.IsBest(row, column) {
				escaped[column] = `\textbf{` + escaped[column] + "}"
			}
		}
		return strings.Join(escaped, " & ") + " \\\\\n"
	}
	var body strings.Builder
	for row, cells := range t.Rows {
		body.WriteString(line(row, cells))
	}
	return fmt.Sprintf("\\begin{tabular}{l%s}\n\\hline\n%s\\hline\n%s\\hline\n\\end{tabular}\n",
		strings.Repeat("r", len(t.Header)-1), line(-1, t.Header), &body)
}
