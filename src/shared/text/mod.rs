//! Text for users, in three languages. Other modules refer to a text by a [`Message`]: a Fluent key with arguments,
//! which is translated only when it is shown. The texts are in `assets/locales/`.

mod catalog;
mod escape;
mod io;
mod language;
mod message;

pub use escape::{escape_controls, printable, printable_json};
pub use language::Language;
pub(crate) use message::msg;
pub use message::{Argument, Message, Severity, bytes, in_file};
