//! Writing a rule table as text. Each has one spelling, which is Golly's wherever Golly has one.

use std::fmt;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;

use super::{Family, RuleTable, wolfram};

impl fmt::Display for RuleTable {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.family() == Family::Ordinary {
            return match wolfram::number_of(self) {
                // W0 has a plainer spelling.
                Some(number @ 1..) => write!(out, "W{number}"),
                _ => self.write_outcomes(out),
            };
        }
        match self.two_state_base() {
            Self::CONWAY => out.write_str("Life")?,
            // Golly takes no family after a Wolfram number.
            base => base.write_outcomes(out)?,
        }
        out.write_str(self.family().suffix())
    }
}

impl fmt::Debug for RuleTable {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Rule({self})")
    }
}

impl RuleTable {
    /// Spells an ordinary rule as Catagolue does, such as `b3s23` or `g3b2s`. Catagolue has no spelling for a rule that
    /// is not isotropic, which therefore keeps its usual one.
    pub fn catagolue_name(&self) -> String {
        if !self.is_isotropic() {
            return self.to_string();
        }
        let states = if self.has_dying_states() { format!("g{}", self.states()) } else { String::new() };
        let suffix = self.neighbourhood().suffix().to_lowercase();
        format!("{states}b{}s{}{suffix}", self.conditions(false), self.conditions(true))
    }

    /// Spells a rule that has no family, by its births and survivals or else as a MAP.
    fn write_outcomes(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let birth = self.conditions(false);
        let survival = self.conditions(true);
        let states = self.states();
        let suffix = self.neighbourhood().suffix();
        match (self.is_isotropic(), self.has_dying_states()) {
            (true, false) => write!(out, "B{birth}/S{survival}{suffix}"),
            (true, true) => write!(out, "{survival}/{birth}/{states}{suffix}"),
            (false, false) => write!(out, "MAP{}", self.map_digits()),
            (false, true) => write!(out, "MAP{}/{states}", self.map_digits()),
        }
    }

    /// Spells the conditions for survival if `alive`, and otherwise for birth. Each count is followed by its letters in
    /// Hensel notation, or by a minus and the letters that it lacks if that is shorter.
    fn conditions(&self, alive: bool) -> String {
        let spell_count = |count: u32| {
            let classes = |lives: bool| {
                self.neighbourhood()
                    .classes_with(count)
                    .filter(move |class| self.lives(alive, class) == lives)
            };
            let [lacking, present] = [false, true].map(|lives| {
                let mut letters: Vec<_> = classes(lives).filter_map(|class| class.letter).collect();
                letters.sort_unstable();
                String::from_iter(letters)
            });
            // A class is the arrangements of neighbours that one Hensel letter stands for. A count is left out if
            // none of its classes gives a live cell.
            classes(true).next().map(|_| match lacking.len() {
                0 => count.to_string(),
                length if length + 1 < present.len() => format!("{count}-{lacking}"),
                _ => format!("{count}{present}"),
            })
        };
        (0..=self.neighbourhood().size()).filter_map(spell_count).collect()
    }

    /// Returns the outcomes in base 64, as they follow `MAP`.
    fn map_digits(&self) -> String {
        let outcomes: Vec<_> = self.neighbourhood().arrangements().map(|cells| self.next(cells)).collect();
        let byte = |bits: &[bool]| bits.iter().fold(0, |byte, bit| byte << 1 | u8::from(*bit));
        STANDARD_NO_PAD.encode(outcomes.chunks(8).map(byte).collect::<Vec<_>>())
    }
}
