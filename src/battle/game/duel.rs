//! A duel of the turn game. The two units strike in turn, beginning with the one that moved, until one dies.
//!
//! A unit may spend MP (magic points) on its skill when it strikes. Some skills leave an aura, which is a
//! lasting effect on a unit. `assets/battle/skills.toml` describes each skill, and what its `power` means.

use super::data::{self, UNITS};
use super::journal::Journal;
use super::{Event, Random, Skill, Unit, UnitId};

/// Returns the distance, in cells, from which the unit can start a duel when skills are on.
pub(super) fn range_with_skill(unit: &Unit) -> u32 {
    match affordable_skill(unit) {
        Some(Skill::FarSight) => data::skill(Skill::FarSight).power,
        _ => 1,
    }
}

/// Fights a duel to its end. `skills` is the generator that decides when a skill is used, or `None` if skills
/// are off.
pub(super) fn fight(
    journal: &mut Journal,
    attacker: UnitId,
    defender: UnitId,
    mut skills: Option<&mut Random>,
) {
    journal.add(Event::Engage { attacker, defender });
    let units = &journal.state().units;
    let from_afar = units[attacker].cell.chebyshev_distance(units[defender].cell) > 1;
    let mut duel = Duel { journal, striker: attacker, target: defender };
    // Only a far-sight shot can open a duel from afar.
    let mut forced_skill = from_afar.then_some(Skill::FarSight);
    loop {
        let mut used_skill = None;
        if duel.striker().aura == Some(Skill::Frost) {
            // A frozen unit thaws instead of striking.
            duel.journal.add(Event::Aura { unit: duel.striker, skill: None });
        } else {
            used_skill = forced_skill.take().or_else(|| duel.choose_skill(skills.as_deref_mut()?));
            duel.play_turn(used_skill);
        }
        if duel.target().hp == 0 {
            return duel.finish(used_skill);
        }
        // After a far-sight shot, the same unit strikes again.
        if used_skill != Some(Skill::FarSight) {
            std::mem::swap(&mut duel.striker, &mut duel.target);
        }
    }
}

fn affordable_skill(unit: &Unit) -> Option<Skill> {
    unit.character.skill().filter(|&skill| data::skill(skill).cost <= unit.mp)
}

/// A duel in progress. `striker` and `target` swap after each turn, except after a far-sight shot.
struct Duel<'a> {
    journal: &'a mut Journal,
    striker: UnitId,
    target: UnitId,
}

impl Duel<'_> {
    fn striker(&self) -> Unit {
        self.journal.state().units[self.striker]
    }

    fn target(&self) -> Unit {
        self.journal.state().units[self.target]
    }

    /// Returns the damage of the striker's plain strike, which poison reduces.
    fn plain_damage(&self) -> u32 {
        let attack = UNITS.turns.stats.of(self.striker().character).attack;
        let poisoned = self.striker().aura == Some(Skill::Sting);
        if poisoned { attack * data::skill(Skill::Sting).power / 100 } else { attack }
    }

    /// Returns the striker's skill if it is affordable, would be useful, and passes a random check.
    fn choose_skill(&self, random: &mut Random) -> Option<Skill> {
        let striker = self.striker();
        let target = self.target();
        let skill = affordable_skill(&striker)?;
        let rules = data::skill(skill);
        let useful = match skill {
            Skill::Gourd => target.hp <= rules.power,
            Skill::Water => striker.hp < striker.max_hp,
            Skill::IronBody | Skill::Invisibility => striker.aura.is_none(),
            Skill::Frost | Skill::Sting => target.aura.is_none(),
            Skill::Strength | Skill::FarSight | Skill::Fire => true,
        };
        // A skill is wasted if a plain strike would kill, except for water, which heals.
        let needed = skill == Skill::Water || target.hp > self.plain_damage();
        (useful && needed && random.chance(rules.percent)).then_some(skill)
    }

    /// Plays the striker's turn, with `skill` or with a plain strike.
    fn play_turn(&mut self, skill: Option<Skill>) {
        let Some(skill) = skill else { return self.strike(self.plain_damage(), None) };
        let unit = self.striker;
        let target = self.target;
        let rules = data::skill(skill);
        self.journal.add(Event::Cast { unit, target, skill, mp: self.striker().mp - rules.cost });
        let damage = self.plain_damage() * rules.damage / 100;
        match skill {
            Skill::Strength | Skill::FarSight | Skill::Fire => self.strike(damage, Some(skill)),
            Skill::Gourd => self.strike(self.target().hp, Some(skill)),
            Skill::IronBody | Skill::Invisibility => {
                self.journal.add(Event::Aura { unit, skill: Some(skill) });
                self.strike(damage, None);
            }
            Skill::Water => {
                self.strike(damage, Some(skill));
                let Unit { hp, max_hp, .. } = self.striker();
                let amount = rules.power.min(max_hp - hp);
                self.journal.add(Event::Heal { unit, amount, hp: hp + amount });
            }
            Skill::Frost | Skill::Sting => {
                self.strike(damage, Some(skill));
                if self.target().hp > 0 {
                    self.journal.add(Event::Aura { unit: target, skill: Some(skill) });
                }
            }
        }
    }

    /// Strikes the target. An iron body or invisibility on the target reduces the damage, and is used up.
    fn strike(&mut self, damage: u32, skill: Option<Skill>) {
        let protection =
            self.target().aura.filter(|aura| matches!(aura, Skill::IronBody | Skill::Invisibility));
        let damage = protection.map_or(damage, |protection| damage * data::skill(protection).power / 100);
        let hp = self.target().hp.saturating_sub(damage);
        let attacker = self.striker;
        let target = self.target;
        self.journal.add(Event::Strike { attacker, target, damage, hp, skill: protection.or(skill) });
        if protection.is_some() {
            self.journal.add(Event::Aura { unit: target, skill: None });
        }
    }

    fn finish(self, last_skill: Option<Skill>) {
        self.journal.add(Event::Die { unit: self.target });
        if last_skill == Some(Skill::Gourd) {
            // The gourd swallows its victim, so no corpse is left.
            self.journal.add(Event::Vanish { unit: self.target });
        }
        self.journal.add(Event::Disengage { unit: self.striker });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::battle::game::{Cell, Character, Condition, State};

    /// Fights a duel, and returns the two units afterwards and the damage of each strike. With no `seed`, skills are
    /// off.
    fn duel(characters: [Character; 2], seed: Option<u64>) -> (Vec<Unit>, Vec<u32>) {
        let units = characters.iter().zip(0..).map(|(&character, col)| {
            Unit::new(character, Cell { row: 0, col }, UNITS.turns.stats.of(character).hp, UNITS.turns.mp)
        });
        let mut journal = Journal::new(State::new(1, 2, units.collect()));
        fight(&mut journal, 0, 1, seed.map(Random::new).as_mut());
        let units = journal.state().units.clone();
        let damages = journal.into_events().into_iter().filter_map(|timed| match timed.event {
            Event::Strike { damage, .. } => Some(damage),
            _ => None,
        });
        (units, damages.collect())
    }

    #[test]
    fn the_mover_strikes_first_and_the_winner_keeps_its_wounds() {
        let (units, damages) = duel([Character::Red, Character::Snake], None);
        assert_eq!(damages, [100, 200]);
        assert_eq!((units[0].condition, units[1].hp), (Condition::Corpse, 500));
    }

    #[test]
    fn the_gourd_leaves_no_corpse() {
        let swallowed = |foe| {
            (0..20).any(|seed| {
                let (units, _) = duel([Character::Purple, foe], Some(seed));
                units[1].condition == Condition::Gone
            })
        };
        assert!(swallowed(Character::Minion));
        assert!(!swallowed(Character::Snake));
    }

    #[test]
    fn a_blow_at_the_invisible_brother_misses() {
        assert!((0..20).any(|seed| {
            let (_, damages) = duel([Character::Blue, Character::Minion], Some(seed));
            damages == [100, 0, 100]
        }));
    }
}
