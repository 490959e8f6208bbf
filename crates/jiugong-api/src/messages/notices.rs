//! What is said beside a result, or after an error as advice.

use jiugong::{Limit, Size, Skipped};

use super::voice::{Bytes, CellList, Setting, Voice, Worded, messages};

messages! {
    /// News or advice. None of it changes an answer.
    Notice:

    // Advice after an error.
    NamedGoals =>
        "the named goals are standard, blank-first, snail, first-row, first-column and fringe",
        "有名字的目标是 standard、blank-first、snail、first-row、first-column 和 fringe";
    MayRepeat [repeats] =>
        "if that is meant, add {repeats}. Equal tiles then move one by one, so blocks of several cells, as in Klotski, are another puzzle",
        "如果确实如此，请加上 {repeats}。这时相同的滑块仍是逐个移动的，所以华容道那种占多格的方块是另一种游戏，不能这样求解";
    CheckCells { cells: CellList } =>
        "some cells are in doubt, so check them: {cells}", "有些格子无法确定，请核对：{cells}";
    MayBeTooHigh { estimate: jiugong::lab::Estimate } =>
        "{estimate} knows nothing of other neighbours, so it may be too high under these rules, and proves nothing",
        "{estimate}没有考虑其他相邻关系，在这些规则下可能高估，因此不能用来证明最优";
    IgnoresCosts { algorithm: jiugong::lab::Algorithm } [heuristic] =>
        "{algorithm} counts moves and ignores costs; uniform-cost search is A* with {heuristic} zero",
        "{algorithm} 只数步数，不考虑代价；一致代价搜索就是 {heuristic} 为 zero 的 A*";
    NameTheEncoding [encoding] =>
        "name the right one, such as {encoding} gb18030 for Chinese", "请指定正确的编码，如中文常用的 {encoding} gb18030";
    NameTheGoal [goal] => "{goal} names the goal", "目标请用 {goal} 指定";
    MayHaveOwnGoal [goal] => "if that is meant, give a {goal} with the same tiles", "如果确实如此，请用 {goal} 给出滑块相同的目标";
    NameTheMark [wall, blank] =>
        "if it stands for a wall or the blank, name it with {wall} or {blank}", "如果它表示墙或空格，请用 {wall} 或 {blank} 指明";
    NameTheHash [wall] =>
        "for a wall, name it with {wall}; for a comment, write // instead", "如果是墙，请用 {wall} 指明；如果是注释，请改用 //";
    NamedTables =>
        "give auto, none, small, medium, large, or a partition such as 1-5/6-10/11-15",
        "可用 auto、none、small、medium、large，或 1-5/6-10/11-15 这样的划分";
    WholePlan =>
        "a plan is all the moves from this board on, without those already made",
        "方案是从当前局面起的全部走法，不含已经走过的";
    WholePlanOrNotation [notation] =>
        "a plan is all the moves from this board on, without those already made, and {notation} says how it is written",
        "方案是从当前局面起的全部走法，不含已经走过的；其写法用 {notation} 指定";
    NameTheNotation [notation] =>
        "{notation} says whether letters name the blank's direction or the tile's",
        "字母表示空格的方向还是滑块的方向，可用 {notation} 指定";
    RaiseTime [time_limit] => "raise {time_limit} or ask for less", "请加大 {time_limit}，或降低要求";
    RaiseMemory [memory] => "raise {memory}", "请加大 {memory}";
    CheckpointLeft =>
        "it has been left as it is; name another file to start afresh", "文件未作改动；要从头开始，请换一个文件名";

    // After a search that met a limit.
    TooManyNodes [memory, heuristic, algorithm] =>
        "this search keeps more nodes than fit; raise {memory}, or try a stronger {heuristic}, {algorithm} idastar, or no {algorithm} at all",
        "这种搜索要保存的节点太多；请加大 {memory}，或换用更强的 {heuristic}、{algorithm} idastar，或者不指定 {algorithm}";
    SolutionTooLong [memory] =>
        "a solution of this board is too long to hold; raise {memory} to some 30 bytes for each move of the lower bound",
        "此局面的解太长，内存放不下；请加大 {memory}，下界的每一步约需 30 字节";
    SearchNeedsMemory [memory, tables] =>
        "the search needs more memory; raise {memory}, or choose smaller {tables}",
        "搜索需要更多内存；请加大 {memory}，或选用更小的 {tables}";
    GoesOn => "the same command goes on from the checkpoint", "再次运行同一命令即可从检查点继续";
    BestFound { length: usize } => "The best solution found has {length}.", "已找到的最好的解为 {length} 步。";
    Unproven { count: usize, all: usize } =>
        "solutions that are not proven shortest: {count} of {all}; the other formats give each one's lower bound",
        "{all} 个解中有 {count} 个未证明最短；其他输出格式会给出各自的下界";
    ListCapped { cap: u64 } [max_solutions] =>
        "there are more than {cap} shortest solutions; {max_solutions} raises the cap",
        "最短解超过 {cap} 个；可用 {max_solutions} 提高上限";
    ListStopped { limit: Limit } => "the list is not complete: {limit}", "未能列完：{limit}";

    // Input and output.
    Keyboard =>
        "reading boards from the keyboard, such as 13524678. (Ctrl-D ends)", "正在从键盘读取局面，如 13524678.（按 Ctrl-D 结束）";
    MaybeAPair [pairs] =>
        "each of the two boards was solved to the standard goal; if the second is the first one's goal, add {pairs}",
        "两个局面都是按标准目标求解的；如果第二个是第一个的目标，请加上 {pairs}";
    NotApplied { text: String } =>
        "{text} was skipped; if it is a rule of the puzzle, the answer does not obey it",
        "已跳过 {text}；如果它是题目的规则，答案并未遵守";
    NothingToDraw { number: usize } => "board {number} has no solution to draw", "第 {number} 个局面没有可画的解";
    NothingToTrace => "this board cannot reach its goal, so there is no search; `jiugong solve` says why", "此局面到不了目标，没有可记录的搜索；原因可用 `jiugong solve` 查看";
    NoTerminal [animate] =>
        "{animate} needs a terminal with room for the board, so the steps are printed one after another",
        "{animate} 需要能容下棋盘的终端，所以改为逐步打印";
    GifSlowed { most: f64 } =>
        "a GIF plays {most} moves a second at most, so that is its speed", "GIF 每秒最多播放 {most} 步，已按此速度生成";
    SeedWas { number: u64 } [seed] => "{seed} {number} gives this input again", "用 {seed} {number} 可再次得到这份输入";
    BoardsDrawn [seed, count, distance] =>
        "no boards were given, so random ones are drawn; {seed}, {count} and {distance} choose them",
        "未给出局面，改为随机生成；可用 {seed}、{count} 和 {distance} 指定";
    NoTrap =>
        "no board of this size was found on which that mistake shows; a longest one stands in",
        "在这个尺寸下没有找到能暴露该错误的局面，改用一个最远的局面";
    Serving => "open that address in a browser; Ctrl-C ends the server", "请用浏览器打开该地址；按 Ctrl-C 结束服务器";

    // Memory and tables.
    LittleFree { bytes: Bytes } => "only {bytes} of memory is free, so that is the limit", "可用内存只有 {bytes}，以此为上限";
    LittleAllowed [memory] =>
        "the program itself takes up to 16M, whatever {memory} says; so little leaves the search weak",
        "无论 {memory} 是多少，程序本身最多要占 16M；内存这么少，搜索会很弱";
    NothingToBuild { size: Size } => "nothing to build: {size} boards use no cached tables", "无需构建：{size} 不使用缓存的数据表";
    DamagedIsRebuilt =>
        "a damaged table is never used: it is built again when it is next needed, or by `jiugong tables build`",
        "损坏的表不会被使用：下次需要时会重新构建，也可运行 `jiugong tables build`";
    Counting { distance: usize, boards: u64 } => "distance {distance}: {boards} boards so far", "距离 {distance}：已有 {boards} 个局面";
}

impl From<&Skipped> for Notice {
    fn from(skipped: &Skipped) -> Self {
        Self::NotApplied { text: skipped.text.clone() }
    }
}
