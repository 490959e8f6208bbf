//! `jiugong judge`: answering an online judge's input, making test input for it, and marking an output.

use std::io::{Read, Write};
use std::path::PathBuf;

use clap::{Args, ValueEnum};
use jiugong_api::judge::{self, CaseKind, GenerateRequest, Input, Judge, Verdict, VerifyRequest};
use jiugong_api::{Error, SearchLimits};

use crate::arguments::Resources;
use crate::exit::{Ending, Exit};
use crate::input::Source;
use crate::language::either;
use crate::output::stderr::notice;
use crate::output::stdout::stdout;
use crate::{setup, values};

#[derive(Args)]
#[command(about = either(
    "Answer in an online judge's exact format, or test your own program for that judge",
    "按在线评测的格式作答，或测试你为该题写的程序"
))]
#[command(after_help = "\
Examples:
  echo '2 3 4 1 5 x 7 6 8' | jiugong judge poj1077
  jiugong judge hdu1043 --generate --seed 1 > input.txt
  ./my-program < input.txt | jiugong judge hdu1043 --verify input.txt")]
pub struct Arguments {
    #[arg(value_parser = values::one_of(&Judge::ALL))]
    #[arg(help = either("The judge's problem", "评测系统的题目"))]
    name: Judge,
    #[arg(long, conflicts_with = "verify")]
    #[arg(help = either("Print a test input that has the nasty cases", "输出一份含有刁钻情形的测试数据"))]
    generate: bool,
    #[arg(long, value_name = "S", requires = "generate")]
    #[arg(help = either(
        "With --generate: the same seed gives the same input. Where a judge takes one case, seeds in a row go through every kind",
        "与 --generate 连用：种子相同，数据就相同。若题目只有一组数据，连续的种子会轮遍各类情形"
    ))]
    seed: Option<u64>,
    #[arg(long, value_name = "N", requires = "generate", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    #[arg(help = either(
        "With --generate: how many cases, where the judge takes several [default: 20]",
        "与 --generate 连用：题目有多组数据时，生成多少组 [默认：20]"
    ))]
    count: Option<u32>,
    #[arg(long, value_enum, requires = "generate")]
    #[arg(help = either("With --generate: only cases of this kind", "与 --generate 连用：只生成这一类情形"))]
    kind: Option<Kind>,
    #[arg(long, num_args = 1..=2, value_names = ["INPUT", "OUTPUT"])]
    #[arg(help = either(
        "Mark an output against its input by replaying it; exit 1 if it is wrong [default OUTPUT: standard input]",
        "按输入重放输出并判分；答案错误时退出码为 1 [OUTPUT 默认：标准输入]"
    ))]
    verify: Option<Vec<PathBuf>>,
    #[arg(long, requires = "verify")]
    #[arg(help = either(
        "With --verify: accept any moves that reach the goal, even where the judge limits their number",
        "与 --verify 连用：即使题目限制步数，也接受任何到达目标的走法"
    ))]
    allow_longer: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Kind {
    #[value(help = either("The start is the goal", "初始状态就是目标"))]
    Solved,
    #[value(help = either("There is no way", "无解"))]
    Unsolvable,
    #[value(help = either("As far from the goal as the judge's boards can be", "在该题的局面中离目标最远"))]
    Longest,
    #[value(help = either(
        "A* goes wrong here if its estimate counts the blank",
        "启发函数若把空格也算进去，A* 会在此出错"
    ))]
    CountsBlank,
    #[value(help = either(
        "A* goes wrong here if it closes boards when it generates them",
        "若在生成节点时就把它关闭，A* 会在此出错"
    ))]
    ClosesEarly,
    #[value(help = either("Any solvable board", "任意有解的局面"))]
    Random,
}

impl From<Kind> for CaseKind {
    fn from(kind: Kind) -> Self {
        match kind {
            Kind::Solved => Self::Solved,
            Kind::Unsolvable => Self::Unsolvable,
            Kind::Longest => Self::Longest,
            Kind::CountsBlank => Self::CountsBlank,
            Kind::ClosesEarly => Self::ClosesEarly,
            Kind::Random => Self::Random,
        }
    }
}

pub fn run(arguments: &Arguments) -> Ending {
    let mut out = stdout();
    // What was written before an error is printed too.
    let ending = write(arguments, &mut out);
    out.flush()?;
    ending
}

fn write(arguments: &Arguments, out: &mut impl Write) -> Ending {
    let judge = arguments.name;
    let solver = setup::quiet_context(&Resources::default()).solver(SearchLimits::default());
    if let Some(files) = &arguments.verify {
        let output = source(files.get(1)).text(u64::MAX)?;
        let request = VerifyRequest { judge, output: &output, allow_longer: arguments.allow_longer };
        return match judge::verify(request, open(files.first())?, &solver, out)? {
            Verdict::Accepted => Ok(Exit::Answered),
            Verdict::WrongAnswer => Ok(Exit::No),
        };
    }
    if arguments.generate {
        let kind = arguments.kind.map(CaseKind::from);
        let request = GenerateRequest { judge, kind, count: arguments.count, seed: arguments.seed };
        judge::generate(request, &solver, &notice, out)?;
    } else {
        judge::answer(judge, open(None)?, &solver, out)?;
    }
    Ok(Exit::Answered)
}

/// Without a file, it is standard input.
fn source(file: Option<&PathBuf>) -> Source {
    match file {
        Some(path) => Source::file(path.as_os_str()),
        None => Source::Stdin,
    }
}

fn open(file: Option<&PathBuf>) -> Result<Input<impl Read>, Error> {
    let source = source(file);
    Ok(Input { reader: source.reader()?, origin: source.origin() })
}
