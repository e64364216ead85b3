//! Puts the turning points of a legion battle into words. They come from the [`Commander`], the part of the
//! simulation that gives orders to both sides' regiments.

use crate::battle::game::legion::{Commander, News, NewsItem, leader_of};
use crate::battle::game::{Character, Side};
use crate::shared::text::{Message, msg};

/// How long a piece of news is shown, in ticks.
const NEWS_TICKS: u32 = 66;

/// Returns the most important recent news, with the side and the leader that it concerns.
pub fn latest_news(commander: &Commander, tick: u32) -> Option<(Message, Side, Character)> {
    let importance = |report: &&NewsItem| match report.news {
        News::Rallies => 0,
        News::Routs => 1,
        News::ReservesMarch => 2,
        News::LeaderFalls(_) => 3,
        News::ArmyBreaks => 4,
    };
    // Among equally important news the earliest wins, so that one announcement does not cut another short.
    // `max_by_key` returns the last maximum, hence the reversed order.
    let recent = commander.reports.iter().rev().take_while(|report| report.tick + NEWS_TICKS > tick);
    let NewsItem { side, regiment, news, .. } = *recent.max_by_key(importance)?;
    let leader = name_of_leader(side, regiment);
    let message = match news {
        News::Rallies => msg!("legion-rallies", leader = leader),
        News::Routs => msg!("legion-routs", leader = leader),
        News::ReservesMarch => msg!("legion-reserves", side = side.name()),
        News::LeaderFalls(_) => msg!("legion-leader-falls", leader = leader),
        News::ArmyBreaks => msg!("legion-army-breaks", side = side.name()),
    };
    Some((message, side, leader_of(side, regiment)))
}

/// Returns a message that names the leader whose special attack killed the most soldiers.
pub fn best_fighter(commander: &Commander) -> Option<Message> {
    let kills_by_regiment = Side::ALL.into_iter().flat_map(|side| {
        commander.regiments[side.index()]
            .iter()
            .enumerate()
            .map(move |(index, regiment)| (regiment.kills, side, index))
    });
    let (kills, side, regiment) =
        kills_by_regiment.max_by_key(|(kills, ..)| *kills).filter(|(kills, ..)| *kills > 0)?;
    Some(msg!("arena-best", fighter = name_of_leader(side, regiment), count = kills))
}

/// Returns the name of a regiment's leader. A minion has no name of its own, and is named after the animal
/// that it is drawn as. Regiment 0 is the general's.
fn name_of_leader(side: Side, regiment: usize) -> Message {
    match leader_of(side, regiment) {
        Character::Minion if regiment == 0 => msg!("legion-bat-king"),
        Character::Minion => {
            msg!(["legion-toad-chief", "legion-boar-chief", "legion-spider-chief"][regiment % 3])
        }
        character => character.name(),
    }
}
