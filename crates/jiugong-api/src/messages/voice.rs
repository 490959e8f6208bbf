//! How something is said: in which language, and with which names for the settings.

use jiugong::lab::Algorithm;
use jiugong::{Grid, Size};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Lang {
    #[default]
    En,
    Zh,
}

impl Lang {
    /// The first of each is the one that help shows.
    pub const NAMES: [(&[&str], Self); 2] = [(&["en"], Self::En), (&["zh", "zh-CN", "zh-cn", "zh_CN"], Self::Zh)];

    pub fn from_name(name: &str) -> Option<Self> {
        Self::NAMES.into_iter().find(|(names, _)| names.contains(&name)).map(|(_, lang)| lang)
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Voice {
    pub lang: Lang,
    /// Whether a setting is a flag such as `--time-limit`, or a field such as `time_limit`.
    pub has_flags: bool,
}

pub trait Worded {
    fn worded(&self, voice: Voice) -> String;

    /// For what names no setting.
    fn in_words(&self, lang: Lang) -> String {
        self.worded(Voice { lang, has_flags: false })
    }
}

/// Formats the English or the Chinese text. Both stand side by side, so neither is changed alone.
#[macro_export]
macro_rules! say {
    ($lang:expr, $english:literal, $chinese:literal $(,)?) => {
        match $lang {
            $crate::messages::Lang::En => format!($english),
            $crate::messages::Lang::Zh => format!($chinese),
        }
    };
}

/// Declares an enum of messages. An entry has its fields in braces, the settings that it names in brackets, and its
/// two texts, which may use both.
macro_rules! messages {
    ($(#[$doc:meta])* $name:ident:
     $($variant:ident $({$($field:ident: $type:ty),*})? $([$($setting:ident),*])? => $en:literal, $zh:literal;)*) => {
        $(#[$doc])*
        #[derive(Debug)]
        pub enum $name {
            $($variant $({$($field: $type),*})?,)*
        }

        impl Worded for $name {
            fn worded(&self, voice: Voice) -> String {
                match self {
                    $(Self::$variant $({$($field),*})? => {
                        $($(let $field = $field.worded(voice);)*)?
                        $($(let $setting = Setting(stringify!($setting)).worded(voice);)*)?
                        $crate::say!(voice.lang, $en, $zh)
                    })*
                }
            }
        }
    };
}
pub(super) use messages;

/// A setting, by the name that it has as a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setting(pub &'static str);

impl Worded for Setting {
    fn worded(&self, voice: Voice) -> String {
        if voice.has_flags { format!("--{}", self.0.replace('_', "-")) } else { self.0.to_owned() }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Bytes(pub u64);

impl Bytes {
    /// Such as `512M` or `8G`.
    pub fn from_text(text: &str) -> Option<Self> {
        let upper = text.trim().to_ascii_uppercase();
        let bare = upper.trim_end_matches('B').trim_end_matches('I');
        let unit = "KMGT".find(|unit| bare.ends_with(unit));
        let (digits, power) = match unit {
            Some(place) => (&bare[..bare.len() - 1], place + 1),
            None => (bare, 0),
        };
        let number: f64 = digits.trim().parse().ok()?;
        (number.is_finite() && number >= 0.0).then_some(Self((number * (1_u64 << (10 * power)) as f64) as u64))
    }
}

/// Some cells of a board, to be named by row and column.
#[derive(Clone, Debug)]
pub struct CellList {
    pub cells: Vec<usize>,
    pub size: jiugong::Size,
}

impl Worded for CellList {
    fn worded(&self, Voice { lang, .. }: Voice) -> String {
        if self.cells.len() == self.size.cells() {
            return crate::say!(lang, "all of them", "全部格子");
        }
        let name = |cell: &usize| {
            let row = cell / self.size.width() + 1;
            let column = cell % self.size.width() + 1;
            crate::say!(lang, "row {row} column {column}", "第 {row} 行第 {column} 列")
        };
        self.cells.iter().map(name).collect::<Vec<_>>().join(&crate::say!(lang, ", ", "、"))
    }
}

impl Worded for Bytes {
    fn worded(&self, _: Voice) -> String {
        match self.0 {
            bytes @ ..1_000_000 => format!("{} kB", bytes.div_ceil(1000)),
            bytes @ 1_000_000..1_000_000_000 => format!("{:.0} MB", bytes as f64 / 1e6),
            bytes => format!("{:.1} GB", bytes as f64 / 1e9),
        }
    }
}

macro_rules! same_in_every_voice {
    ($($type:ty),*) => {$(
        impl Worded for $type {
            fn worded(&self, _: Voice) -> String {
                self.to_string()
            }
        }
    )*};
}
same_in_every_voice!(usize, u64, f64, String, Size, Grid, Algorithm, std::io::Error);
