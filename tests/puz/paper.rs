//! Documents and stills as PDF and HTML.
