//! Why a request fails.

use std::io;

use jiugong::lab::{Algorithm, SurveyError};
use jiugong::{CheckpointError, Fault, Limit, MovesError, ScrambleError, Size, SolveError, TablesError};

use super::voice::{Bytes, CellList, Setting, Voice, Worded, messages};

messages! {
    /// What an [`Error`](crate::Error) is about.
    Cause:

    // From the library.
    Unreadable { fault: Fault } => "{fault}", "{fault}";
    BadMoves { error: MovesError } => "{error}", "{error}";
    BadTables { error: TablesError } => "{error}", "{error}";
    Refused { error: SolveError } => "{error}", "{error}";
    NoScramble { error: ScrambleError } => "{error}", "{error}";
    NoSurvey { size: Size, error: SurveyError } => "{size}: {error}", "{size}：{error}";
    BadCheckpoint { error: CheckpointError } => "{error}", "{error}";
    Stopped { limit: Limit } => "{limit}", "{limit}";

    // Boards and goals.
    SizesDiffer { start: Size, goal: Size } =>
        "the board is {start}, but the goal is {goal}", "初始状态是 {start}，目标状态却是 {goal}";
    OtherGoal [goal] =>
        "this board comes with a goal, and {goal} names another", "此局面自带目标，而 {goal} 指定了另一个目标";
    NoSize [size] => "give {size} WxH, such as {size} 4x4", "请指定 {size}（宽x高），如 {size} 4x4";
    NoStart => "give the board to start from", "请给出初始状态";
    NoGoalFollows => "no goal follows this start", "这个初始状态后面没有目标";
    GoalIsDue =>
        "a goal is due here, but this is a start with a goal of its own", "此处应为目标，却是一个自带目标的初始状态";
    MoreThanAPair => "there are more boards than a start and its goal", "最多只能有一个初始状态和一个目标";
    NoExerciseStart =>
        "the start is missing; give two boards such as 12345678. and 123.46758, or see `jiugong --help`",
        "缺少初始状态；请给出两个局面，如 12345678. 和 123.46758，或查看 `jiugong --help`";
    NoExerciseGoal =>
        "the goal is missing; give two boards such as 12345678. and 123.46758, or see `jiugong --help`",
        "缺少目标状态；请给出两个局面，如 12345678. 和 123.46758，或查看 `jiugong --help`";
    TooManyCells { size: Size, most: usize } =>
        "{size} is too large here, where a board may have {most} cells at most", "{size} 太大，此处的局面最多 {most} 格";

    // Images.
    BadImage { error: jiugong_image::ImageError } => "{error}", "{error}";
    NoImage [image] => "give the {image} to read", "请用 {image} 给出要识别的图片";
    NotBase64 => "give a file's bytes in base64", "请给出文件内容的 base64 编码";
    NotCorners =>
        "give four pairs of x and y, as shares of the image's width and height",
        "请给出四对 x 和 y，分别是占图片宽度和高度的比例";
    NoNumbersSeen [picture] =>
        "no board of numbers was found in this image; it needs all of its 3 to 8 rows and columns in view, and pieces of a picture need {picture}",
        "图片中没有找到数字棋盘；棋盘须完整可见，且行数和列数都在 3 到 8 之间；图片拼图则需要给出 {picture}";
    NoPiecesSeen =>
        "no board with the pieces of this picture was found in the image; it must be seen straight on, with 2 to 8 rows and columns",
        "图片中没有找到由这幅原图的碎片组成的棋盘；棋盘须正对镜头，且行数和列数都在 2 到 8 之间";
    NoBoardOfSize { size: Size } => "no {size} board was found in this image", "图片中没有找到 {size} 的棋盘";
    InDoubt { cells: CellList, board: String } =>
        "the image leaves some cells in doubt ({cells}); check them, and give the board as text: '{board}'",
        "图片中有些格子无法确定（{cells}）；请核对后以文字形式给出局面：'{board}'";

    // Moves.
    InTheMoves { error: MovesError } => "the moves, {error}", "走法有误，{error}";
    NoMoves => "there are no moves", "没有任何走法";
    OffTheBoard { number: usize } => "move {number} takes the blank off the board", "第 {number} 步使空格移出了棋盘";
    CannotSlide { number: usize } => "move {number} slides no tile into a blank", "第 {number} 步没有把滑块移进空格";
    NumbersNeedBoard => "tile numbers need the board that they were played on", "用滑块编号表示走法时，必须给出局面";
    GoalNeedsBoard =>
        "moves cannot be undone from a goal with free cells or several blanks; give the board that they were played on",
        "目标含任意格或多个空格时无法倒推走法，必须给出局面";
    CannotUndo { shape: Size, number: usize } [notation, size, goal] =>
        "these moves cannot end at the {shape} goal, since the blank would be off the board before move {number}; check {notation}, {size} and {goal}",
        "这些走法不可能到达 {shape} 的目标，否则第 {number} 步之前空格就在棋盘之外；请检查 {notation}、{size} 和 {goal}";

    // Settings.
    TakesNoWeight { algorithm: Algorithm } [weight] =>
        "{weight} is for astar and idastar, not {algorithm}", "{weight} 只适用于 astar 和 idastar，不适用于 {algorithm}";
    TakesNoDepthLimit { algorithm: Algorithm } [depth_limit] =>
        "{depth_limit} is for dfs, not {algorithm}", "{depth_limit} 只适用于 dfs，不适用于 {algorithm}";
    NotAHeuristic { names: String } =>
        "give one of {names}, or a sum such as manhattan+2*misplaced",
        "请从这些值中选一个：{names}；也可以写成加权和，如 manhattan+2*misplaced";
    HeuristicAndValues [heuristic, values] => "give {heuristic} or {values}, not both", "{heuristic} 和 {values} 只能指定一个";
    NotForGivenBoards [by_distance, distance, count, seed] =>
        "{distance}, {count} and {seed} choose the boards of {by_distance}, where none are given",
        "{distance}、{count} 和 {seed} 用于在未给出局面时为 {by_distance} 生成局面";
    NotAnOrder => "give U, D, L and R, each once, as in UDLR", "请给出 U、D、L、R 各一次，如 UDLR";
    HasNoTies { algorithm: Algorithm } [ties] =>
        "{algorithm} does not choose by f, so {ties} is not for it", "{algorithm} 不按 f 选择节点，不能用 {ties}";
    NoMeaning { estimate: jiugong::lab::Estimate } =>
        "{estimate} has no meaning on a board with walls, equal tiles, several blanks or free cells; misplaced, manhattan, euclidean and zero have",
        "{estimate}对有墙、相同的滑块、多个空格或任意格的局面没有意义；可以用 misplaced、manhattan、euclidean 或 zero";
    UsesNoHeuristic { algorithm: Algorithm } [heuristic] =>
        "{algorithm} uses no heuristic; {heuristic} is for greedy, astar and idastar",
        "{algorithm} 不使用启发函数；{heuristic} 只适用于 greedy、astar 和 idastar";
    CannotProve { method: crate::Method } [optimal] =>
        "{optimal} asks for a proof, which {method} cannot give", "{optimal} 要求证明最短，而所选方法（{method}）无法证明";
    OnlySingleTile { setting: Setting } [metric] =>
        "{setting} is for single-tile moves, not for {metric} mtm", "{setting} 只适用于每步移动一个滑块，不能与 {metric} mtm 同用";
    OnlyText { setting: Setting } [format] => "{setting} is for {format} text", "{setting} 只能与 {format} text 同用";
    NotForTextbook { setting: Setting } =>
        "{setting} is not for the textbook algorithms", "{setting} 不适用于教科书算法";
    OnlyOrdinary { setting: Setting } =>
        "{setting} is for ordinary boards, without walls, free cells, equal tiles, other rules or several goals",
        "{setting} 只适用于普通局面，不能有墙、任意格、相同的滑块、其他规则或多个目标";
    Clash { one: Setting, other: Setting } => "{one} does not go with {other}", "{one} 不能与 {other} 同用";
    DistanceAndDifficulty [distance, difficulty] =>
        "give {distance} or {difficulty}, not both", "{distance} 和 {difficulty} 只能指定一个";
    NothingToCompare => "this board cannot reach its goal, so there is no search to compare", "此局面到不了目标，没有可比较的搜索";
    WrongType { expected: Box<Cause> } => "{expected}", "{expected}";
    NotANumber => "give a number", "请给出一个数";
    NotAnEncoding =>
        "give the name of an encoding, such as gb18030, big5 or utf-16le", "请给出编码的名称，如 gb18030、big5 或 utf-16le";
    NotSeconds => "give a number of seconds, such as 2 or 0.5", "请给出秒数，如 2 或 0.5";
    NotBytes => "give a size such as 512M or 8G", "请给出内存大小，如 512M 或 8G";
    NotWithin { least: f64, most: f64 } =>
        "give a number from {least} to {most}", "请给出 {least} 到 {most} 之间的数";
    NotOneOf { names: String } => "give one of {names}", "请从这些值中选一个：{names}";
    NotWhole => "give a whole number that is not negative", "请给出一个非负整数";
    NotAString => "give text in quotes", "请给出带引号的文本";
    NotACount { most: usize } => "give a number from 1 to {most}", "请给出 1 到 {most} 之间的数";
    ListTooLong { most: usize } => "give {most} items at most", "最多只能给出 {most} 项";
    NotRows => "give the rows of a comparison", "请给出比较结果中的各行";
    NotBoolean => "give true or false", "请给出 true 或 false";
    NeedsMemory { bytes: Bytes } [memory] =>
        "this needs at least {bytes} of memory, which is past the limit; raise {memory}",
        "这至少需要 {bytes} 内存，超过了上限；请加大 {memory}";
    TooManyToSave { most: usize } [memory] =>
        "a checkpoint holds every result, and the memory limit has room for {most} of these boards; split the input, or raise {memory}",
        "检查点要保存全部结果，而内存上限只够 {most} 个这样的局面；请拆分输入，或加大 {memory}";

    // A heuristic's values.
    NoValue => "give a board and then its value", "请先写局面，再写它的估计值";
    ValueIsNoNumber => "the line does not end in a number", "这一行的末尾不是数字";
    BeforeValue { fault: Fault } => "before the value, {fault}", "估计值之前的局面有误：{fault}";
    SecondValue => "this board has another value on an earlier line", "这个局面在前面某一行已有不同的估计值";
    NoValueFor { board: jiugong::Grid } =>
        "it has no value of 0 or more for {board}", "其中没有 {board} 的估计值，或估计值小于 0";
    NotProven { board: jiugong::Grid, limit: Limit } =>
        "the distance of {board} is not proven: {limit}", "未能证明 {board} 的距离：{limit}";
    NothingToAudit { board: jiugong::Grid } [goal] =>
        "it has no board that can reach {board}; {goal} names another goal",
        "其中没有能到达 {board} 的局面；可用 {goal} 指定别的目标";

    // Pictures.
    StripTooLarge { most: usize, boards: usize, size: Size } =>
        "a strip holds {most} cells at most, and this would be {boards} boards of {size}",
        "步骤图最多容纳 {most} 格，而这里有 {boards} 个 {size} 的局面";
    AnimationTooLarge { most: usize, side: usize, moves: usize, size: Size } =>
        "it holds {most} moves and {side} cells a side at most, and this is {moves} moves on {size}",
        "动画最多 {most} 步、每边 {side} 格，而这里是 {size} 上的 {moves} 步";
    NotToStdout => "name a file; stdout has the results", "请给出文件名；标准输出用于输出结果";
    HoldsSomethingElse => "it holds something else, and has been left as it is", "文件里是别的内容，未作改动";

    // Files.
    NoSuchFile => "there is no such file", "没有这个文件";
    IsAFolder => "this is a folder; name the files in it", "这是文件夹；请指定其中的文件";
    FileTooLong { most: Bytes } => "it is longer than {most}", "内容超过了 {most}";
    CannotRead { error: io::Error } => "cannot be read: {error}", "无法读取：{error}";
    CannotWrite { error: io::Error } => "cannot be written: {error}", "无法写入：{error}";
    CannotPrint { error: io::Error } => "cannot write the results: {error}", "无法输出结果：{error}";
    NoHome => "there is no home folder; set JIUGONG_CACHE", "找不到主目录；请设置 JIUGONG_CACHE";
    TablesNotSaved => "the tables could not be saved here", "无法在此保存数据表";

    // Judges.
    EndsBeforeBoard { case: usize } => "the input ends before the board of case {case}", "输入在第 {case} 组的局面之前就结束了";
    EndsBeforeGoal { case: usize } => "the input ends before the goal of case {case}", "输入在第 {case} 组的目标之前就结束了";
    NeverUnsolvable => "this judge never asks an unsolvable board", "这道题不会给出无解的局面";
    OneCaseOnly [seed] =>
        "this judge takes one case an input; change {seed} for others", "这道题每个输入只有一组数据；改变 {seed} 可得到别的数据";

    // Routes and the server.
    NotAnObject { line: usize, column: usize } =>
        "the body is not a JSON object; see line {line}, column {column}", "请求体不是 JSON 对象；见第 {line} 行第 {column} 列";
    NoSuchField { name: String } => "{name}: this route has no such field", "{name}：此接口没有这个字段";
    TooMuchTime { most: f64 } =>
        "this server allows {most} seconds at most; see --max-time", "此服务器最多允许 {most} 秒；见 --max-time";
    TooMuchText { most: usize } => "the text of a board may have {most} bytes at most", "局面的文本最多 {most} 字节";
    NoSuchRoute => "there is no such page or route", "没有这个页面或接口";
    TakesGet => "the page and /api/v1/limits take GET", "页面和 /api/v1/limits 要用 GET";
    TakesPost => "this route takes POST", "这个接口要用 POST";
    ForeignHost => "the Host must be 127.0.0.1, [::1] or localhost", "Host 必须是 127.0.0.1、[::1] 或 localhost";
    ForeignOrigin => "requests from another Origin are refused", "不接受来自其他 Origin 的请求";
    BodyTooLate => "the request's body did not arrive in time", "请求体未能按时送达";
    BodyTooLong { most: usize } => "a request's body may have {most} bytes at most", "请求体最多 {most} 字节";
    BodyBroken => "the request's body is cut short or badly framed", "请求体不完整或格式有误";
    TooManyRequests => "too many requests are open; try again in a moment", "未完成的请求太多；请稍后再试";
    TooManySearches { most: usize } =>
        "the server is running as many searches as it may ({most}); try again in a moment",
        "同时进行的搜索已达上限（{most} 个）；请稍后再试";
    SearchFailed => "the search failed", "搜索失败";
    CannotServe { error: io::Error } => "the server cannot run: {error}", "服务器无法运行：{error}";
    CannotListen { number: usize, error: io::Error } [port] =>
        "cannot listen on port {number}: {error}; {port} names another", "无法监听端口 {number}：{error}；可用 {port} 另选一个";
}
