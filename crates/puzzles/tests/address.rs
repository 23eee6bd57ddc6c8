//! Reading and writing the addresses of puzz.link.

use constraints::Limits;
use gridtext::{Error, Source};
use itertools::Itertools;
use puzzles::declare::{Need, Part};
use puzzles::{KINDS, Kind, NoAddress, Puzzle};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// A kind, a puzzle with `|` between its lines, and its address. Each codec is here at least once.
const EXAMPLES: &[(&str, &str, &str)] = &[
    ("nurikabe", "2 3|2 - -|- ? 16", "nurikabe/3/2/2i.-10"),
    ("araf", "1 6|255 256 4096 8192 12240 40000", "araf/6/1/-ff+100=000@000*0000*6c70"),
    ("akari", "2 4|0 1 - x|- - - 4", "akari/4/2/06.ie"),
    ("slant", "1 2|- 2 -|- - 1", "gokigen/2/1/gcgb"),
    ("hitori", "2 2|1 35|36 1295", "hitori/2/2/1z-10-zz"),
    ("yajilin", "2 3|0n - ?w|? 16e 256s", "yajilin/3/2/10a3.0.910-2100"),
    ("castle_wall", "2 3|1sx - o|- ? 2wo", "castle/3/2/221a10.a00.132"),
    ("tatamibari", "2 3|s - h|v - ?", "tatamibari/3/2/3g21g./"),
    ("masyu", "2 2|w -|b b", "mashu/2/2/bi"),
    ("moon_or_sun", "1 2|o x|1 2", "moonsun/2/1/gf"),
    ("snake", "2 2|1 -|- 2|x -|- x", "snake/2/2/ii1h2"),
    ("tents", "2 3|1 0 -|- 1|- x -|- x -", "tents/3/2/10h1i21"),
    ("simple_loop", "2 3|x - -|- - x", "simpleloop/3/2/gg"),
    ("simple_loop", "2 2|- -|- -", "simpleloop/2/2//"),
    ("galaxies", "2 3|3 - 2|- - -", "tentaisho/3/2/l4e"),
    ("heyawake", "2 3|- - -|2 - -|1 2 2|3 3 2", "heyawake/3/2/ioh2"),
    ("chocona", "2 2|- -|2 -|1 2|2 2", "chocona/2/2/ggg2"),
    ("suguru", "2 2|1 -|- 2|1 1|2 2", "suguru/2/2/0o1h2"),
    ("fillomino", "1 3|1 - 2", "fillomino/3/1/1g2"),
    ("star_battle", "2 2 1|1 2|1 2", "starbattle/2/2/1/o0"),
    ("skyscrapers", "2 2 2|1 -|- -|- 2|- -|- -|- -", "skyscrapers/2/2/1j2h"),
    ("skyscrapers", "2 2 2|- -|- -|- -|- 2|- 1|- -", "skyscrapers/2/2/m2g1h"),
    ("kakurasu", "1 2|0 31|32", "box/2/1/0v-10"),
    ("nonogram", "1 4|1|0|1|1|1 2", "nonogram/4/1/1g1121"),
    ("kakuro", "3 4|- 4, 20, -|,3 0 0 45,|- 0 0 0", "kakuro/3/2/lZ-m4A3-/"),
    ("battleships", "1 3 3 2 1 0 0|1 - 1|2|o x e", "battleship/3/1/1g12604//c"),
    ("battleships", "3 1 1 0 0 0 2|-|- - -|n|m|s", "battleship/1/3/j152/3/11g/51v/51v"),
    ("sudoku", "4 4|1 - - -|- - - -|- - - -|- - - 4", "sudoku/4/4/1t4"),
];

#[test]
fn each_codec_has_the_spelling_of_the_site() {
    for &(kind, text, address) in EXAMPLES {
        let (puzzle, address) = (parse(kind, text), format!("https://puzz.link/p?{address}"));
        assert_eq!(puzzle.address().as_ref(), Ok(&address));
        assert_eq!(open(&address), Ok(puzzle));
    }
}

#[test]
fn addresses_are_read_as_people_share_them() {
    let forms = [
        "http://pzv.jp/p.html?mashu/2/2/bi",
        "https://puzz.link/p.html?masyu/2/2/bi/",
        "https://pzprxs.vercel.app/p?pearl_edit/2/2/bi",
        "puzz.link/p?type=player&Mashu_play/2/2/bi",
        "https://puzz.link/p?mashu%2F2%2f2%2Fbi%2F",
        "https%3A%2F%2Fpuzz.link%2Fp%3Fmashu%2F2%2F2%2Fbi",
        " <https://puzz.link/p?mashu/2/2/bi>\n",
        "mashu/2/2/bi",
    ];
    for form in forms {
        assert_eq!(open(form), Ok(parse("masyu", "2 2|w -|b b")), "{form}");
    }
}

#[test]
fn other_spellings_of_the_site_give_the_same_puzzle() {
    let pairs = [
        ("yajilin/b/2/1/41a", "yajirin/2/1/41a"),
        ("lits/c/2/1/g", "lits/2/1/g"),
        ("kakuro/2/2/00m03", "kakuro/2/2/.m-3"),
        ("fillomino/3/1/1g20", "fillomino/3/1/1g2"),
        ("simpleloop/2/2/0", "simpleloop/2/2"),
        ("battleship/1/1/hg/2/12o/11g", "battleship/1/1/hg/2/11g/21o"),
        ("araf/2/1/%2B100%40000", "araf/2/1/+100@000"),
    ];
    for (one, other) in pairs {
        assert_eq!(open(one).unwrap(), open(other).unwrap());
    }
}

#[test]
fn each_name_leads_to_one_kind() {
    assert!(KINDS.iter().flat_map(|kind| kind.site_names()).all_unique());
    assert_eq!(on_the_site().count(), 45);
}

#[test]
fn errors_point_at_the_place() {
    // The caret stands before the place, and is taken out.
    let cases = [
        ("^https://puzz.link/db", "there is no puzzle in this address"),
        ("p?^nurikabi/3/2/2j1", "the nearest that is known is `nurikabe`"),
        ("p?^pzprv3/lits/2/2", "a saved game"),
        ("p?nuri^", "cut off"),
        ("nurikabe/3/^", "cut off; expected the number of rows"),
        ("nurikabe/3/2/2j^", "cut off"),
        ("nurikabe/3/2/2j-1^/", "cut off"),
        ("nurikabe/^201/2/", "out of range; expected the number of columns, from 1 to 200"),
        ("nurikabe/3/^0/", "out of range"),
        ("nurikabe/3/^99999999999999999999/", "out of range"),
        ("nurikabe/3/^+2/2j1", "cannot be read"),
        ("kakuro/^200/2/", "from 1 to 199"),
        ("nurikabe/3/2/2^J1", "cannot be read"),
        ("nurikabe%2F3%2F2%2F2^é", "cannot be read"),
        ("nurikabe/3/2/2^l", "beyond the board"),
        ("nurikabe/3/2/2j1^1", "surplus"),
        ("nurikabe/3/2/2j^0", "stands for 0, which is out of range"),
        ("slither/^f/1/1/g", "the variant `f` (the loop visits every corner)"),
        ("yajilin/^bo/1/1/a", "the variant `o`"),
        ("nurikabe/^x/1/1/g", "the variant `x` is not known"),
        ("nurikabe/^v:/1/1/g", "the variant `v:`"),
        ("p?^v:/nurikabe/1/1/g", "the variant `v:`"),
        ("mashu/2/2/b^j", "beyond the board"),
        ("sudoku/^4/6/", "not square"),
        ("sudoku/^8/8/", "no proper boxes"),
        ("sudoku/4/4/1t^5", "too large"),
        ("sudoku/4/4/1t^.", "a clue without a number is not supported in Sudoku"),
        ("hitori/2/1/1^.", "cannot be empty"),
        ("numlin/3/1/11^2", "no partner"),
        ("yajilin/2/1/a^01", "a number without an arrow"),
        ("castle/2/1/a^11.", "an arrow without a number"),
        ("lits/2/2/^g0", "a border inside a room"),
        ("fillomino/3/1/1g2^g", "a given border"),
        ("suguru/2/2/0o1h2^8", "a hole in the board"),
        ("tentaisho/2/1/g^f", "a black dot"),
        ("tentaisho/2/1/0^e", "a second dot"),
        ("snake/2/2/i^9j", "a white circle"),
        ("tents/1/1/1^.i", "a question mark beside the board"),
        ("nonogram/1/1/1^0", "out of range"),
        ("starbattle/2/2/^0/o0", "the number of stars, from 1 to 100"),
        ("battleship/1/1/h^7//c", "the clue `7`"),
        ("battleship/1/1/hg//^p", "a fleet of straight ships"),
        ("battleship/1/1/hg/2/11g/^22u", "this ship is not supported"),
        ("kakuro/10/1/^t-----------", "the run after row 2, column 1 is too long"),
        ("kakuro/1/1/^.", "no square to fill"),
    ];
    for (marked, words) in cases {
        let error = open(&format!("\n{}", marked.replace('^', ""))).expect_err(marked);
        let column = marked.find('^').map(|it| it + 1);
        assert_eq!((error.line(), error.column()), (Some(2), column), "{marked}: {error}");
        assert!(error.to_string().contains(words), "{marked}: {error}");
    }
}

#[test]
fn what_an_address_cannot_hold_is_named() {
    let error = parse("binairo", "1 2|1 -").address().unwrap_err();
    assert!(matches!(error, NoAddress::Kind { .. }));
    assert_eq!(error.to_string(), "puzz.link does not have Binairo");

    let eight = format!("8 8{}", "|- - - - - - - -".repeat(8));
    let cases = [
        ("lits", "1 3|1 2 1", "a room in several pieces"),
        ("star_battle", "1 2 1|1 -", "a cell in no room"),
        ("hitori", "1 1|1296", "above 1295"),
        ("yajilin", "1 1|4096e", "above 4095"),
        ("kakurasu", "1 1|-|1", "without a sum"),
        ("kakurasu", "1 1|1024|1", "outside 0 to 1023"),
        ("tents", "1 1|-1|1|-", "outside 0 to 200"),
        ("nonogram", "1 2|1|1|1 1", "more runs than fit"),
        ("skyscrapers", "2 2 1|- -|- -|- -|- -|- -|- -", "other than the side"),
        ("sudoku", &eight, "boxes"),
        ("kakuro", "1 2|,1 0", "a sum without a run"),
        ("kakuro", "2 2|- 0|,1 0", "a white square in the top row"),
        ("kakuro", "2 2|- 46,|,1 0", "above 45"),
        ("kakuro", "1 1|-", "without a square to fill"),
    ];
    for (kind, text, words) in cases {
        let error = parse(kind, text).address().expect_err(text);
        assert!(error.to_string().contains(words), "{text}: {error}");
    }
}

#[test]
fn random_boards_come_back_from_their_addresses() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for kind in on_the_site() {
        for puzzle in boards(kind, 40, &mut random) {
            assert_eq!(open(&puzzle.address().unwrap()), Ok(puzzle));
        }
    }
}

#[test]
fn the_largest_board_comes_back() {
    let address = format!("https://puzz.link/p?heyawake/200/200/{}7", "0".repeat(2 * 7960));
    let puzzle = open(&address).unwrap();
    assert_eq!((puzzle.rows(), puzzle.address()), (200, Ok(address)));
}

#[test]
fn an_address_that_is_cut_off_is_refused_unless_just_an_optional_part_is_lost() {
    let mut random = ChaCha8Rng::seed_from_u64(2);
    for kind in on_the_site() {
        for puzzle in boards(kind, 5, &mut random) {
            let address = puzzle.address().unwrap();
            let whole = address.trim_end_matches('/');
            for shorter in (0..whole.len()).filter_map(|end| open(&whole[..end]).ok()) {
                assert!(matches!(kind.name, "simple_loop" | "skyscrapers"), "{address}");
                assert!(shorter.clues().iter().all(Option::is_none), "{address}");
            }
        }
    }
}

#[test]
fn a_damaged_address_is_refused_or_gives_a_proper_puzzle() {
    let mut random = ChaCha8Rng::seed_from_u64(3);
    let alphabet = "0123456789abcdefghijkoqvzAZ.-+=@*$%/?:& é".chars().collect_vec();
    let (mut read, mut refused) = (0, 0);
    let puzzles = on_the_site().flat_map(|kind| boards(kind, 10, &mut random)).collect_vec();
    for (puzzle, _) in puzzles.iter().cartesian_product(0..40) {
        let address = puzzle.address().unwrap();
        let mut address = address.chars().skip_while(|&it| it != '?').collect_vec();
        for _ in 0..random.random_range(1..=2) {
            let at = random.random_range(0..address.len());
            let added = alphabet.choose(&mut random).filter(|_| random.random_bool(0.8));
            let end = at + usize::from(random.random_bool(0.8));
            address.splice(at..end, added.copied());
        }
        let Ok(other) = open(&String::from_iter(address)) else {
            refused += 1;
            continue;
        };
        read += 1;
        assert_eq!(parse(other.kind().name, &other.to_string()), other);
        assert_eq!(open(&other.address().unwrap()).as_ref(), Ok(&other));
        if other.rows() * other.cols() <= 16 {
            _ = other.solve(&Limits::none().with_steps(100));
        }
    }
    assert!(read > 1000 && refused > 1000, "{read} were read and {refused} refused");
}

fn open(address: &str) -> Result<Puzzle, Error> {
    Puzzle::from_address(&Source::from_text(address)?)
}

fn parse(kind: &str, text: &str) -> Puzzle {
    let source = Source::from_text(&text.replace('|', "\n")).unwrap();
    Puzzle::read(Kind::named(kind).unwrap(), &source).unwrap()
}

fn on_the_site() -> impl Iterator<Item = &'static Kind> {
    KINDS.iter().copied().filter(|kind| !kind.site_names().is_empty())
}

/// Random boards of a kind that have an address. Few of them can be solved.
fn boards(kind: &'static Kind, count: usize, random: &mut ChaCha8Rng) -> Vec<Puzzle> {
    let tries = (0..100 * count).map(|_| Source::from_text(&board(kind, random)).unwrap());
    let puzzles = tries.filter_map(|source| Puzzle::read(kind, &source).ok());
    let all = puzzles.filter(|puzzle| puzzle.address().is_ok()).take(count).collect_vec();
    assert_eq!(all.len(), count, "too few boards of {kind:?} have an address");
    all
}

/// Text in the layout of a kind, which may yet have a flaw.
fn board(kind: &Kind, random: &mut ChaCha8Rng) -> String {
    let needs = |need| kind.needs.contains(&need);
    let rows: usize = random.random_range(1..=9);
    let is_square = needs(Need::Square) || needs(Need::Boxes);
    let cols = if is_square { rows } else { random.random_range(1..=9) };
    let density = *[0.03, 0.3, 1.0].choose(random).unwrap();
    let most = *[rows as i64, 300, 40_000].choose(random).unwrap();

    // Each room is a piece of a row, so its first cell is where the site puts its number.
    let is_first = (0..rows * cols).map(|at| at % cols == 0 || random.random()).collect_vec();
    let grid = |cells: Vec<String>, cols| cells.chunks(cols).map(|row| row.join(" ")).join("\n");
    let some = |random: &mut ChaCha8Rng, count: usize, least: i64, most: i64| {
        let number = |_| random.random_bool(density).then(|| random.random_range(least..=most));
        (0..count).map(number).map(|it| it.map_or("-".into(), |it| it.to_string())).collect_vec()
    };
    let mut text = format!("{rows} {cols}");
    for part in kind.layout {
        let lines = match part {
            Part::Setting(..) => {
                text += &format!(" {}", random.random_range(0..=rows));
                continue;
            }
            Part::Clues([], _) => grid(vec!["-".into(); rows * cols], cols),
            Part::Clues(spellings, _) if needs(Need::Pairs) || needs(Need::TwoEnds) => {
                let mut cells = vec![spellings[0].0.replace('#', &most.to_string()); 2];
                cells.resize(rows * cols, "-".into());
                cells.shuffle(random);
                grid(cells, cols)
            }
            Part::Clues(spellings, range) => {
                let clue = |at: usize| {
                    let may = is_first[at] || !needs(Need::OneClueInRoom);
                    let number = random.random_range(*range.start()..=most.min(*range.end()));
                    let arrow = ["n", "s", "e", "w"].choose(random).unwrap();
                    let pattern = spellings.choose(random).unwrap().0;
                    let pattern = if may && random.random_bool(density) { pattern } else { "-" };
                    pattern.replace('#', &number.to_string()).replace('>', arrow)
                };
                grid((0..rows * cols).map(clue).collect(), cols)
            }
            Part::Corners(_) => grid(some(random, (rows + 1) * (cols + 1), 0, 4), cols + 1),
            Part::Rooms => {
                let label = |at: usize| is_first[..=at].iter().filter(|&&it| it).count();
                grid((0..rows * cols).map(|at| label(at).to_string()).collect(), cols)
            }
            Part::Sums => [cols, rows].map(|count| some(random, count, 0, 40).join(" ")).join("\n"),
            Part::Views => grid(some(random, 4 * rows, 0, 20), rows),
            Part::Runs => {
                let lengths = [vec![rows; cols], vec![cols; rows]].concat();
                lengths.iter().map(|it| some(random, it.div_ceil(2), 1, 20).join(" ")).join("\n")
            }
            Part::Crossword => {
                let is_white = |row, col| {
                    (1..rows).contains(&row)
                        && (1..cols).contains(&col)
                        && is_first[row * cols + col]
                };
                let cell = |(row, col)| {
                    let sum = |has: bool| some(random, has.into(), 1, 45).concat().replace('-', "");
                    let sums = [is_white(row + 1, col), is_white(row, col + 1)].map(sum);
                    if is_white(row, col) { "0".into() } else { sums.join(",") }
                };
                grid((0..rows).cartesian_product(0..cols).map(cell).collect(), cols)
            }
        };
        text += &format!("\n{lines}");
    }
    text
}
