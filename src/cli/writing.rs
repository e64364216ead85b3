//! The option for writing pattern files, which `run` and `saves export` share.

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::life::pattern::{Carrying, WriteOptions};

#[derive(clap::Args)]
pub struct WritingOptions {
    /// Whether RLE gets the text of its rule file after the cells; auto does so unless the rule is built in
    #[arg(long, default_value = "auto", value_name = "WHEN")]
    #[arg(value_parser = PossibleValuesParser::new(["auto", "always", "never"]).map(parse_carrying))]
    carry_rule: Carrying,
}

impl WritingOptions {
    pub fn resolved(&self) -> WriteOptions {
        WriteOptions::of_program(self.carry_rule)
    }
}

fn parse_carrying(name: String) -> Carrying {
    match name.as_str() {
        "always" => Carrying::Always,
        "never" => Carrying::Never,
        _ => Carrying::UnlessBuiltIn,
    }
}
