//! Fills a grid with 4s and 7s so that every line has a lucky sum, at the least total.
