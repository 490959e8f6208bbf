//! What a title or a label says of the board that follows it.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Role {
    #[default]
    Unstated,
    Start,
    Goal,
}

const START: [&str; 12] =
    ["start", "starting", "initial", "init", "source", "scramble", "begin", "初始", "起始", "起点", "初态", "开始"];
const GOAL: [&str; 11] =
    ["goal", "target", "final", "end", "destination", "目标", "终点", "终态", "终止", "最终", "目標"];
const SIZE: [&str; 8] = ["size", "n", "dimension", "dim", "大小", "尺寸", "规模", "阶数"];
/// These may stand beside a role's word in a comment that is only a title.
const FILLER: [&str; 5] = ["state", "board", "position", "状态", "局面"];

/// English words, split at `snake_case` and `camelCase` too, in lower case.
fn words(text: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut previous = ' ';
    for character in text.chars() {
        if previous.is_ascii_lowercase() && character.is_ascii_uppercase() {
            spaced.push(' ');
        }
        spaced.push(if character.is_ascii_alphabetic() { character.to_ascii_lowercase() } else { ' ' });
        previous = character;
    }
    spaced.split_whitespace().take(100).map(str::to_owned).collect()
}

fn mentions(text: &str, list: &[&str]) -> bool {
    let words = words(text);
    list.iter().any(|&key| if key.is_ascii() { words.iter().any(|word| word == key) } else { text.contains(key) })
}

impl Role {
    /// A title that speaks of both, as in "from start to goal", is about the whole task.
    pub(super) fn of_title(text: &str) -> Self {
        // "Final" and "end" turn up in any prose, so they count only in a title of a word or two.
        let short = words(text).len() <= 2 && words(text).iter().skip(1).all(|word| FILLER.contains(&word.as_str()));
        let goal: Vec<&str> = GOAL.into_iter().filter(|word| short || !["final", "end"].contains(word)).collect();
        match (mentions(text, &START), mentions(text, &goal)) {
            (true, false) => Self::Start,
            (false, true) => Self::Goal,
            _ => Self::Unstated,
        }
    }

    /// A comment is a title only if it says nothing else, as in `# goal state`.
    pub(super) fn of_comment(text: &str) -> Self {
        let mut rest = text.to_ascii_lowercase();
        for word in FILLER.iter().chain(&GOAL).chain(&START) {
            rest = rest.replace(word, "");
        }
        if rest.chars().any(char::is_alphabetic) { Self::Unstated } else { Self::of_title(text) }
    }

    /// This role, unless a later title states another.
    pub(super) fn then(self, later: Self) -> Self {
        if later == Self::Unstated { self } else { later }
    }
}

pub(super) fn names_size(label: &str) -> bool {
    words(label).len() <= 2 && mentions(label, &SIZE)
}
