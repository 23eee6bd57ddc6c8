//! All that the page knows about puzzles.
//!
//! The script in `page` holds the state and shows it. For everything else it sends a request as JSON to
//! [`answer`], which keeps nothing between calls. So a worker that runs a long request can be ended at any
//! moment. `page/types.d.ts` has the same requests and answers as the script sees them.

mod board;
mod catalogue;
mod lucky;
mod note;
mod player;
mod request;

pub use request::answer;

/// An error is a message for the user.
type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

#[cfg(target_family = "wasm")]
mod exports {
    use wasm_bindgen::prelude::wasm_bindgen;

    #[wasm_bindgen]
    extern "C" {
        /// Only long requests report, and those run in a worker.
        #[wasm_bindgen(js_name = postMessage)]
        fn post_message(report: &str);
    }

    #[wasm_bindgen]
    pub fn answer(request: &str) -> String {
        crate::answer(request, post_message)
    }
}
