//! Errors drawn as a compiler draws them.

use annotate_snippets::{AnnotationKind, Element, Level, Origin, Renderer, Snippet};

use crate::Error;

impl Error {
    /// Draws the error on several lines, with its place underlined, in ANSI colours if `styled`.
    ///
    /// ```text
    /// error: `x` is not a cell
    ///  --> board.txt:2:2
    ///   |
    /// 2 | .x*
    ///   |  ^
    ///   |
    ///   = help: a cell is `*` or `.`
    /// ```
    pub fn render(&self, styled: bool) -> String {
        let details = &*self.0;
        let name = details.name.as_deref().unwrap_or("<text>");
        let renderer = if styled { Renderer::styled() } else { Renderer::plain() };
        let draw = |place: Element<'_>| {
            let title = Level::ERROR.primary_title(&details.message);
            renderer.render(&[title.element(place).element(Level::HELP.message(&details.help))])
        };
        let Some(place) = &details.place else {
            return draw(Origin::path(name).into());
        };
        let snippet = Snippet::source(&place.excerpt)
            .path(name)
            .line_start(place.line)
            .annotation(AnnotationKind::Primary.span(place.fault.clone()));
        // The renderer counts columns in the excerpt, which may have lost the start of its line.
        let origin = |column: usize| format!("{name}:{}:{column}", place.line);
        let in_excerpt = place.excerpt[..place.fault.start].chars().count() + 1;
        draw(snippet.into()).replacen(&origin(in_excerpt), &origin(place.column), 1)
    }
}
