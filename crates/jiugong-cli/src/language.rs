//! Which language the command speaks, and help in it.

use std::env;
use std::ffi::OsString;
use std::io::{self, Write};

use jiugong_api::messages::Lang;

use crate::output::stderr::voice;

/// Clap has no other language, so its own words are replaced in what it prints. A phrase comes before any that is in it.
const CLAP_IN_CHINESE: &[(&str, &str)] = &[
    ("Usage: ", "用法："),
    ("Commands:", "命令："),
    ("Arguments:", "参数："),
    ("Options:", "选项："),
    ("Examples:", "示例："),
    ("Possible values:", "可选值："),
    ("[possible values: ", "[可选值："),
    ("[subcommands: ", "[命令："),
    ("[default: ", "[默认："),
    ("[aliases: ", "[别名："),
    ("[alias: ", "[别名："),
    ("Print this message or the help of the given subcommand(s)", "显示本帮助，或指定命令的帮助"),
    ("Print help for the subcommand(s)", "要查看帮助的命令"),
    ("Print help (see more with '--help')", "显示帮助（详情见 '--help'）"),
    ("Print help (see a summary with '-h')", "显示帮助（摘要见 '-h'）"),
    ("Print help", "显示帮助"),
    ("Print version", "显示版本"),
    ("For more information, try '--help'.", "详情见 '--help'。"),
    ("error: ", "错误："),
    ("tip: ", "提示："),
    ("the following required arguments were not provided:", "缺少以下必需的参数："),
    ("unexpected argument '", "无法识别的参数 '"),
    ("unexpected value '", "多余的值 '"),
    ("unrecognized subcommand '", "无法识别的命令 '"),
    ("invalid value '", "无效的值 '"),
    ("a value is required for '", "参数 '"),
    ("' but none was supplied", "' 需要一个值"),
    ("' requires a subcommand but one was not provided", "' 后面需要一个命令"),
    ("the argument '", "参数 '"),
    ("' cannot be used multiple times", "' 不能重复使用"),
    ("' cannot be used with", "' 不能同时使用"),
    ("' found; no more were expected", "'"),
    ("' found", "'"),
    ("' for '", "'，用于 '"),
    ("a similar argument exists: ", "相近的参数："),
    ("a similar subcommand exists: ", "相近的命令："),
    ("a similar value exists: ", "相近的值："),
    ("some similar subcommands exist: ", "相近的命令："),
    ("some similar values exist: ", "相近的值："),
    ("to pass '", "要把 '"),
    ("' as a value, use '", "' 作为值传入，请写成 '"),
    ("invalid digit found in string", "必须是非负整数"),
    ("invalid float literal", "必须是数"),
    (" is not in ", " 不在此范围内："),
];

/// The text in the language that is set. All help is declared with this, so that none lacks its Chinese.
pub fn either(english: &'static str, chinese: &'static str) -> &'static str {
    match voice().lang {
        Lang::En => english,
        Lang::Zh => chinese,
    }
}

/// What follows a command's flags in its help.
pub fn with_note(examples: &str, english: &'static str, chinese: &'static str) -> String {
    format!("{examples}\n\n{}", either(english, chinese))
}

/// What `--lang` names. Help and usage errors need it before the arguments are parsed.
pub fn named(arguments: &[OsString]) -> Option<Lang> {
    let words = arguments.iter().filter_map(|word| word.to_str()).flat_map(|word| word.split('='));
    Lang::from_name(words.skip_while(|&word| word != "--lang").nth(1)?)
}

pub fn of_locale() -> Lang {
    let variable = |name| env::var(name).ok().filter(|value| !value.is_empty());
    // We print UTF-8, which a terminal that is set to `zh_CN.GBK` would garble.
    let characters = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(variable).unwrap_or_default();
    let is_garbled =
        characters.split_once('.').is_some_and(|(_, encoding)| !encoding.to_lowercase().starts_with("utf"));
    // Scripts count on `LC_ALL=C`, so it also overrides `LANGUAGE`, and the settings of macOS and Windows.
    let locale = variable("LC_ALL").or_else(sys_locale::get_locale).unwrap_or_default();
    if locale.starts_with("zh") && !is_garbled { Lang::Zh } else { Lang::En }
}

/// Prints help, the version or a usage error, and gives the exit code.
pub fn print(said: &clap::Error) -> u8 {
    // If the stream is closed, there is nobody to tell.
    if voice().lang == Lang::En {
        _ = said.print();
    } else {
        let text =
            CLAP_IN_CHINESE.iter().fold(said.to_string(), |text, (english, chinese)| text.replace(english, chinese));
        _ = if said.use_stderr() { write!(io::stderr(), "{text}") } else { write!(io::stdout(), "{text}") };
    }
    said.exit_code() as u8
}
