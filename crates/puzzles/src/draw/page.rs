//! Many pictures on one page, as an HTML document to view or to print.

use itertools::Itertools;

use super::picture::escape;
use crate::answer::Answer;
use crate::puzzle::Puzzle;
use crate::steps::Path;

/// A page of steps has pictures of up to this many cells in all. Later steps are only words.
const MAX_DRAWN_CELLS: usize = 1 << 19;

const STYLE: &str = "\
body { font: 11pt/1.35 Helvetica, Arial, sans-serif; margin: 2em }
h1, h2 { font-size: 1.4em; margin: 0 0 .4em }
section + section { break-before: page; margin-top: 2em }
div { display: grid; gap: 1.5em; grid-template-columns: repeat(auto-fill, minmax(min(var(--width), 100%), 1fr)) }
figure { margin: 0; break-inside: avoid }
svg { max-width: 100%; height: auto; max-height: 85vh }
figcaption p { margin: .3em 0 0; font-size: .9em; color: #444 }";

/// A picture, its caption, and lines of small print.
type Figure = (String, String, Vec<String>);

impl Puzzle {
    /// The steps of a path that is this puzzle's, as an HTML page with a picture of each. There the
    /// moves are green, and the clues and rules behind them red.
    ///
    /// # Panics
    ///
    /// If the path is that of a puzzle of another form or size.
    #[doc(hidden)]
    pub fn page_of_steps(&self, path: &Path) -> String {
        let (mut answer, drawn) = (path.start.clone(), MAX_DRAWN_CELLS / (self.rows * self.cols));
        let figures = path.steps.iter().zip(1..).map(|(step, number)| {
            answer = answer.take().filter(|_| number <= drawn).map(|it| it.after(step));
            let picture =
                answer.as_ref().map(|it| self.svg_of_steps(it, std::slice::from_ref(step)));
            (picture.unwrap_or_default(), format!("{number}. {step}"), step.argument.clone())
        });
        self.page(&[(format!("{}, step by step", self.kind.title), 8, figures.collect())])
    }

    /// An HTML page with puzzles of one kind under its rules, and their answers on a sheet of their own.
    /// Each has a caption.
    ///
    /// # Panics
    ///
    /// If there are none, or if an answer is to a puzzle of another form or size.
    #[doc(hidden)]
    pub fn page_of_puzzles(all: &[(Self, Answer, String)]) -> String {
        let figures = |shows_answer: bool| {
            let figure = |((puzzle, answer, caption), number): (&(Self, Answer, String), usize)| {
                (
                    puzzle.svg(shows_answer.then_some(answer), &[]),
                    format!("{number}. {caption}"),
                    Vec::new(),
                )
            };
            all.iter().zip(1..).map(figure).collect()
        };
        let first = &all[0].0;
        first.page(&[
            (first.kind.title.into(), 8, figures(false)),
            ("Answers".into(), 5, figures(true)),
        ])
    }

    /// Each section has a heading, the millimetres that a cell should have, and figures.
    fn page(&self, sections: &[(String, usize, Vec<Figure>)]) -> String {
        let figure = |(picture, caption, lines): &Figure| {
            let lines = lines.iter().map(|line| format!("<p>{}</p>", escape(line))).join("");
            format!("<figure>{picture}<figcaption>{}{lines}</figcaption></figure>", escape(caption))
        };
        let mut html = format!(
            "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width\">\n<title>{}</title>\n<style>\n{STYLE}\n</style>\n",
            escape(&sections[0].0)
        );
        for (index, (heading, cell, figures)) in sections.iter().enumerate() {
            let head = match index {
                0 => format!("<h1>{}</h1>\n<p>{}</p>", escape(heading), escape(self.kind.rules)),
                _ => format!("<h2>{}</h2>", escape(heading)),
            };
            let (width, figures) = (cell * self.cols.max(8), figures.iter().map(figure).join("\n"));
            html += &format!(
                "<section>\n{head}\n<div style=\"--width: {width}mm\">\n{figures}\n</div>\n</section>\n"
            );
        }
        html + "</html>\n"
    }
}
