//! The library's errors, events and names in Chinese. Their English is the library's own.

use jiugong::lab::{Estimate, SurveyError};
use jiugong::{
    BoardError, CheckpointError, Damage, Event, Fault, Limit, MovesError, Obstacle, Problem, ProblemError,
    ScrambleError, Size, SizeError, SolveError, TablesError,
};

use super::voice::{Bytes, Lang, Setting, Voice, Worded};
use crate::say;

/// The match has no wildcard, so a variant that lacks its Chinese does not compile.
macro_rules! in_chinese {
    ($type:ty, $voice:ident: $($pattern:pat => $chinese:literal $(, $value:expr)*;)*) => {
        impl Worded for $type {
            fn worded(&self, $voice: Voice) -> String {
                match $voice.lang {
                    Lang::En => self.to_string(),
                    Lang::Zh => match self {
                        $($pattern => format!($chinese $(, $value)*),)*
                    },
                }
            }
        }
    };
}

fn tile_name(tile: u32) -> String {
    if tile == 0 { "空格".to_owned() } else { format!("滑块 {tile}") }
}

in_chinese! { Limit, voice:
    Self::Time => "已达到时间上限";
    Self::Nodes => "已达到节点上限";
    Self::Memory => "已达到内存上限";
    Self::Cancelled => "搜索被中断";
    Self::Depth => "已达到深度上限";
}

in_chinese! { Estimate, voice:
    Self::Misplaced => "错位数";
    Self::Manhattan => "曼哈顿距离";
    Self::Inversions => "逆序数";
    Self::InversionDistance => "逆序距离";
    Self::LinearConflict => "线性冲突";
    Self::WalkingDistance => "行走距离";
    Self::Pattern => "模式数据库";
    Self::Zero => "零";
    Self::Euclidean => "欧氏距离";
    Self::Gaschnig => "Gaschnig 距离";
    Self::Nilsson => "Nilsson 序列分";
}

in_chinese! { SizeError, voice:
    Self::Malformed => "尺寸的写法是“宽x高”，如 4x4";
    Self::TooSmall => "棋盘至少要有 2 格";
    Self::TooLarge => "棋盘最多 {} 格", Size::MAX_CELLS;
}

in_chinese! { BoardError, voice:
    Self::CellCount { size, found, .. } => "{size} 的棋盘有 {} 格，这里却有 {found} 格", size.cells();
    Self::TooHigh { tile, size, missing, .. } =>
        "{size} 的滑块最大是 {}，不能有 {tile}，而且缺少{}", size.cells() - 1, tile_name(*missing);
    Self::Repeated { tile, missing, .. } => "重复出现了{}，而且缺少{}", tile_name(*tile), tile_name(*missing);
}

in_chinese! { ProblemError, voice:
    Self::SizeMismatch { start, goal } => "初始状态是 {start}，目标状态却是 {goal}";
    Self::TooLarge(size) => "{size} 太大：墙、相同的滑块、任意格、其他规则和分阶段求解最多支持 {} 格", Problem::MAX_CELLS;
    Self::FreeInStart => "? 只能用于目标；初始状态里的空格请写成 0";
    Self::NoBlank => "初始状态没有空格；请把它写成 0";
    Self::WallsDiffer { row, column } => "第 {row} 行第 {column} 列只在初始状态和目标状态之一中是墙";
    Self::TooFew { tile, start, goal } => "目标状态有 {goal} 个{}，初始状态却有 {start} 个", tile_name(*tile);
    Self::NoHome(tile) => "有名字的目标按格子给滑块编号，其中没有滑块 {tile} 的位置；请给出自己的目标";
    Self::TooFewNamed { name, start, goal } => "目标状态有 {goal} 个滑块 {name}，初始状态却有 {start} 个";
    Self::RulesDiffer => "初始状态与目标状态的规则不同";
    Self::Rules(error) => "{}", error.worded(voice);
}

in_chinese! { jiugong::RulesError, voice:
    Self::NotALink(text) => "{text:?} 不是连线；请写两个不同的格子，如 0-8 或 0-8=3";
    Self::NotACost(text) => "{text:?} 不是代价；请写 tile、7=30、U=3、wrap=2 或 diagonal=3";
    Self::NotAFactor(text) => "{text:?} 中的系数不是正整数";
    Self::SecondCost(text) => "{text:?} 重复给出了同一项的代价";
    Self::NoSuchCell(cell) => "连线中的格子 {cell} 是墙，或不在棋盘上；格子从 0 数起";
    Self::TooManyLinks(most) => "连线最多 {most} 条";
    Self::NoSuchTile(tile) => "给出了滑块 {tile} 的代价，但棋盘上没有它";
    Self::NoSuchWay(way) => "给出了 {way} 的代价，但没有启用这条规则";
    Self::TileOrDirection(letter) => "{letter} 既是滑块又是方向；指滑块请写 tile:{letter}，指方向请写 up、down、left 或 right";
    Self::TooDear(most) => "在这个尺寸的棋盘上，一步的代价最多为 {most}";
}

in_chinese! { Obstacle, voice:
    Self::Parity { .. } => "初始状态与目标状态的奇偶性不同，而任何走法都不能改变奇偶性";
    Self::Order { first, second, .. } => "初始状态中 {first} 在 {second} 之前，目标状态中却相反，而排成一线的滑块无法互相越过";
    Self::OutOfReach { tile, row, column, .. } =>
        "目标要求第 {row} 行第 {column} 列是{}，但有墙阻隔，或者通道太窄、滑块无法互相越过，它到不了那里", tile_name(*tile);
    Self::Ring { row, column, .. } => "经过第 {row} 行第 {column} 列的环上，滑块只能绕圈移动，而它们的顺序与目标不同";
    Self::OrbitParity { row, column, .. } =>
        "能到达第 {row} 行第 {column} 列的那些滑块与目标相差奇数次交换，一个空格却只能完成偶数次，而且其中既没有两个相同的滑块，除空格所占的之外也没有两个任意格可以弥补";
    Self::Exceptional { row, column } =>
        "第 {row} 行第 {column} 列所在的七个格子构成 Wilson 的例外图：一个空格只能排出六个滑块 720 种顺序中的 120 种，而目标不在其中";
    Self::Exhausted => "已搜索了初始状态能到达的全部局面，其中没有目标";
}

in_chinese! { TablesError, voice:
    Self::NotARange(text) => "{text:?} 不是滑块，也不是滑块的范围";
    Self::TooManyPartitions(most) => "最多只能组合 {most} 种划分";
    Self::TooManyPatterns(most) => "一种划分最多有 {most} 组";
    Self::TooManyTiles(most) => "一组最多有 {most} 个滑块";
    Self::NoTables(size, most) => "{size} 没有数据表：它只适用于不超过 {most} 格的矩形";
    Self::NoSuchTile(tile, size) => "划分中有滑块 {tile}，但 {size} 的棋盘上没有它";
    Self::TileLeftOut(tile) => "划分中缺少滑块 {tile}";
    Self::TileTwice(tile) => "划分中滑块 {tile} 出现了两次";
}

in_chinese! { jiugong_image::ImageError, voice:
    Self::OtherFormat => "这不是 PNG、JPEG 或 WebP 图片";
    Self::Damaged(why) => "图片已损坏：{why}";
    Self::TooLarge(pixels) => "图片有 {pixels} 个像素，最多只能有 {} 个", jiugong_image::MAX_PIXELS;
    Self::OutOfMemory(bytes) => "识别这张图片约需 {} 内存", Bytes(*bytes).worded(voice);
    Self::NotPixels => "图片的像素应按行给出，每个像素为灰度、RGB 或 RGBA 字节";
}

in_chinese! { SolveError, voice:
    Self::Problem(error) => "{}", error.worded(voice);
    Self::Tables(error) => "{}", error.worded(voice);
    Self::Unprepared(limit) => "数据表尚未就绪：{}", limit.worded(voice);
    Self::IllegalMove(index) => "第 {} 步使空格移出了棋盘", index + 1;
    Self::Twisted => "多滑块计步、分阶段、列出全部解和复盘只适用于普通规则和单个目标";
    Self::TooManyRoots(most) => "符合这个目标的局面超过 {most} 个，无法逐步显示双向搜索；请换一种算法";
    Self::PlanMisses => "这个方案没有到达目标";
}

in_chinese! { MovesError, voice:
    Self::Malformed { position, fault, .. } => "第 {position} 个字符处：{}", fault.worded(voice);
    Self::Unreachable { tile, before, .. } => "第 {} 步：滑块 {tile} 不与空格相邻", before.len() + 1;
}

in_chinese! { ScrambleError, voice:
    Self::TooFar { most, .. } => "任何局面到这个目标都不超过 {most} 步";
    Self::NotFound(limit) => "没有找到这个距离的局面：{}", limit.worded(voice);
    Self::UnfitTables => "所选的数据表不适用于这个目标";
}

in_chinese! { SurveyError, voice:
    Self::TooLarge { most_cells, .. } => "局面太多，无法逐一访问；最多 {most_cells} 格";
    Self::Stopped(limit) => "{}", limit.worded(voice);
}

in_chinese! { Damage, voice:
    Self::NotATable => "它不是数据表文件";
    Self::OtherVersion(version) => "它的格式版本是 {version}，本版本无法读取";
    Self::WrongLength => "它的长度不对";
    Self::Checksum => "它的校验和不符";
    Self::Unreadable(error) => "无法读取：{error}";
}

in_chinese! { CheckpointError, voice:
    Self::NotACheckpoint => "它不是检查点文件";
    Self::Damaged(_) => "文件已损坏：它不完整，或者被改动过";
    Self::TooNew(version) => "它的格式版本是 {version}，来自更新的版本";
    Self::OtherBoards(_) => "它是为别的局面建立的";
    Self::Io(error) => "无法读写：{error}";
}

/// Without the advice, which names a setting.
struct BareFault<'a>(&'a Fault);

impl std::fmt::Display for BareFault<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

in_chinese! { BareFault<'_>, voice:
    Self(Fault::Board(error)) => "{}", error.worded(voice);
    Self(Fault::Size(error)) => "{}", error.worded(voice);
    Self(Fault::Problem(error)) => "{}", error.worded(voice);
    Self(Fault::Twice(tile)) => "重复出现了{}", tile_name(*tile);
    Self(Fault::NameTwice(name)) => "重复出现了滑块 {name}";
    Self(Fault::NotOrdinary) => "此处只能用普通局面，不能有墙、任意格、相同的滑块、其他规则或多个目标";
    Self(Fault::SizeOrRow) => "这一行可能是尺寸，也可能是棋盘的第一排";
    Self(Fault::EmptyEdge) => "空字段可能是空格，也可能什么都不是；请把空格写成 0，不要留空字段";
    Self(Fault::TallOrSeveral) => "这些行可能是一个高的棋盘，也可能是几个方形棋盘";
    Self(Fault::WideOrSeveral) => "这些行可能是一个宽的棋盘，也可能是几个各写成一行的棋盘";
    Self(Fault::WallOrComment) => "格子之间的 # 可能是墙，也可能是注释的开头";
    Self(Fault::WallOrBlank(text)) => "局面中已有别的空格记号，所以 {text} 可能是墙，也可能是空格";
    Self(Fault::NotAMark(text)) => "{text} 不能用作记号：记号不能为空，也不能含有空白、分隔符、括号或引号";
    Self(Fault::SameMark(text)) => "{text} 不能既表示墙又表示空格";
    Self(Fault::NotASlide(text)) => "{text} 的开头不是滑块和空格所在的两个格子；有多个空格、斜向或连线时，一步写成 4>5";
    Self(Fault::WhichTile(text)) => "{text} 开头的编号对应两个都能移动的滑块；请改用方向";
    Self(Fault::NotText) => "这不是文本；电子表格请另存为 CSV";
    Self(Fault::NotDecodable) => "按所假定的编码，这些字节不是有效的文本";
    Self(Fault::TooLong(most)) => "一行最长 {most} MiB";
    Self(Fault::OutOfMemory) => "内容太长，无法在内存上限之内读入";
    Self(Fault::NoBoard) => "没有找到局面";
    Self(Fault::SeveralBoards) => "这里只需要一个局面，却有多个";
    Self(Fault::NotABoard(text)) => "{text} 不是局面";
    Self(Fault::NotATile(text)) => "{text} 既不是滑块也不是空格";
    Self(Fault::NotACount(text)) => "{text} 不是数据的组数";
    Self(Fault::NoCount) => "缺少数据的组数";
    Self(Fault::CountDiffers { count, found }) => "{count} 既不是棋盘的尺寸，也不是数据的组数：其后有 {found} 个局面";
    Self(Fault::NoShape(cells)) => "排成一行的 {cells} 格看不出棋盘的形状";
    Self(Fault::NotSquare(cells)) => "{cells} 格排不成方阵";
    Self(Fault::AfterIndex(cells, error)) => "{cells} 格排不成方阵；若第一个数是序号，则{}", error.worded(voice);
    Self(Fault::RowOrFlat) => "这可能是只有一行的棋盘，也可能是写成一行的方阵";
    Self(Fault::Ragged { row, cells, width, lacks_blank }) =>
        "第 {row} 排有 {cells} 格，其他各排却有 {width} 格{}", if *lacks_blank { "；空格请写成 0" } else { "" };
    Self(Fault::OtherSize { found, wanted }) => "这个局面是 {found}，不是 {wanted}（宽在前）";
    Self(Fault::SizeLineDiffers { sides: [one, other], found }) => "尺寸行写的是 {one}x{other}，其后的局面却是 {found}";
    Self(Fault::BadSizeLine { sides: [one, other], error }) => "作为尺寸行，这表示 {one}x{other}，但{}", error.worded(voice);
    Self(Fault::LoneSizeLine) => "这个尺寸行后面没有局面";
    Self(Fault::LoneGoal) => "这个目标没有对应的初始状态";
    Self(Fault::AnsweredEarly) => "此处的局面已在输入停顿时作答，但停顿之后的内容也属于它";
    Self(Fault::TooDeep(most)) => "列表最多嵌套 {most} 层";
    Self(Fault::Unopened(bracket)) => "多了一个 {bracket}";
    Self(Fault::Unclosed(bracket)) => "缺少右括号 {bracket}";
    Self(Fault::Stray(text)) => "{text} 不属于任何一排";
    Self(Fault::NotJson(column)) => "从该行第 {column} 个字符起不是有效的 JSON";
    Self(Fault::NoStartField) => "没有名为 \"start\" 或 \"board\" 的字段";
    Self(Fault::OtherField(name)) => "字段 {name} 里还有一个局面；请把两个字段分别命名为 \"start\" 和 \"goal\"";
    Self(Fault::FieldCount { found, wanted }) => "这一行有 {found} 个字段，表头却有 {wanted} 个";
    Self(Fault::NotPositions) => "这些数不是各滑块互不相同的位置";
    Self(Fault::NotAMove(text)) => "{text} 不以 U、D、L 或 R 开头";
    Self(Fault::NotARunLength(text)) => "{text} 开头的重复次数不合理";
    Self(Fault::NotOnTheBoard(text)) => "{text} 的开头不是棋盘上的滑块";
    Self(Fault::Prime(text)) => "{text} 以撇号开头；请改写成相反方向的字母";
    Self(Fault::OtherDirection(text)) => "{text} 的开头是滑块及其方向，但该滑块不是朝这个方向移动的；重复次数应写在字母之后，如 U2";
}

impl Worded for Fault {
    fn worded(&self, voice: Voice) -> String {
        let lang = voice.lang;
        let fault = BareFault(self).worded(voice);
        let size = Setting("size").worded(voice);
        let memory = Setting("memory").worded(voice);
        match self {
            Self::NoShape(_) | Self::NotSquare(_) => say!(
                lang,
                "{fault}; give {size} WxH, or part the rows with /",
                "{fault}；请检查是否漏了空格（0），用 / 把各排分开，或指定 {size}（宽x高）"
            ),
            Self::RowOrFlat | Self::TallOrSeveral | Self::WideOrSeveral | Self::SizeOrRow => {
                say!(lang, "{fault}; give {size} WxH", "{fault}；请指定 {size}（宽x高）")
            }
            Self::OutOfMemory => say!(lang, "{fault}; raise {memory}", "{fault}；请加大 {memory}"),
            _ => fault,
        }
    }
}

/// Empty for an event that has nothing to say.
impl Worded for Event<'_> {
    fn worded(&self, voice: Voice) -> String {
        let lang = voice.lang;
        match *self {
            Self::Building { size, set, bytes, .. } => {
                let bytes = Bytes(bytes).worded(voice);
                say!(
                    lang,
                    "building the {set} tables for {size} boards (about {bytes})",
                    "正在构建 {size} 的数据表（{set}，约 {bytes}）"
                )
            }
            Self::Damaged { name, damage, .. } => {
                let damage = damage.worded(voice);
                say!(
                    lang,
                    "the cached table {name} will be built again: {damage}",
                    "缓存的表 {name} 将重新构建：{damage}"
                )
            }
            Self::NotCached { error, .. } => say!(
                lang,
                "tables and hints' plans cannot be cached, so they last for this run only: {error}; JIUGONG_CACHE can name another folder",
                "数据表和提示方案无法缓存，只在本次运行中有效：{error}；可用 JIUGONG_CACHE 指定别的文件夹"
            ),
            Self::NoTimeToBuild { size, .. } => say!(
                lang,
                "tables would speed this up, but do not fit in the time limit; run `jiugong tables build --size {size}` once",
                "数据表能加快搜索，但时间上限内来不及构建；请运行一次 `jiugong tables build --size {size}`"
            ),
            Self::MemoryWouldHelp { bytes, .. } => {
                // Rounded up, and with room for what the command itself takes.
                let megabytes = ((bytes >> 20) + 64).next_multiple_of(100);
                let memory = Setting("memory").worded(voice);
                say!(
                    lang,
                    "larger tables would make this search several times faster; they need {memory} {megabytes}M",
                    "更大的数据表能让这次搜索快上数倍；需要 {memory} {megabytes}M"
                )
            }
            Self::NotSaved { error, .. } => {
                let error = error.worded(voice);
                say!(lang, "the checkpoint could not be saved: {error}", "无法保存检查点：{error}")
            }
            Self::Searching { bound, expanded, rate, rest_of_iteration, .. } => {
                let millions = expanded as f64 / 1e6;
                let rate = rate / 1e6;
                let rest = rest_of_iteration.map(|rest| rest.as_secs()).map(|rest| {
                    let hours = rest / 3600;
                    let minutes = rest / 60 % 60;
                    let seconds = rest % 60;
                    say!(
                        lang,
                        ", about {hours}:{minutes:02}:{seconds:02} left at this bound",
                        "，本轮约剩 {hours}:{minutes:02}:{seconds:02}"
                    )
                });
                let rest = rest.unwrap_or_default();
                say!(
                    lang,
                    "bound {bound}: {millions:.1} M nodes, {rate:.1} M a second{rest}",
                    "界限 {bound}：已扩展 {millions:.1} M 个节点，每秒 {rate:.1} M{rest}"
                )
            }
            Self::Shortening { length, bound, .. } => {
                say!(
                    lang,
                    "shortening: {length} moves so far, at least {bound}",
                    "正在缩短：目前 {length} 步，至少 {bound} 步"
                )
            }
            Self::BuildProgress { .. } | Self::BuildEnded => String::new(),
        }
    }
}
