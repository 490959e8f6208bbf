//! The languages of text results.

use clap::ValueEnum;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum Lang {
    /// English
    #[default]
    En,
    /// 简体中文
    #[value(alias = "zh-CN", alias = "zh-cn", alias = "zh_CN")]
    Zh,
}

/// Formats the English or the Chinese text. Both stand side by side, so neither is changed alone.
macro_rules! say {
    ($lang:expr, $english:literal, $chinese:literal $(,)?) => {
        match $lang {
            $crate::output::Lang::En => format!($english),
            $crate::output::Lang::Zh => format!($chinese),
        }
    };
}
pub(crate) use say;
