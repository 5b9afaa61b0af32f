//! The verdict that a problem's comment gives on its line.
//!
//! A verdict is a clause of its own, as in "Black lives. That is correct", or the comment's opening
//! word. A word within a sentence, as in "Compare this with the solution", is none.

use crate::board::Stone;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Correctness {
    Right,
    Wrong,
}

// Each list is of lower-case phrases, parted by `|`.

/// These are verdicts also as the first word of a longer comment.
const RIGHT: &str =
    "correct|correcto|richtig|правильно|верно|正解|正确|正確|没错|沒錯|答对|答對|정답";
const WRONG: &str = "wrong|incorrect|incorrecto|falsch|неправильно|неверно|不正解|不正确|不正確|\
    不对|不對|错误|錯誤|答错|答錯|間違い|오답|틀렸";
/// These have other meanings too, so they are verdicts only as a whole clause.
const RIGHT_ALONE: &str = "right|solution|solved|success|well done|成功|성공";
const WRONG_ALONE: &str = "failure|failed|fails|fail|mistake|失败|失敗|错|錯|실패";

/// What may stand before the verdict in its clause, and after it.
const OPENERS: &str = "that's|it's|you're|this|that|it|you|is|was|are|have|found|also|another|\
    alternative|the|an|a|quite|exactly|move|answer|line|variation|这|這|此|本图|本圖|也|是|为|為|\
    回答|答案|これが|これも|これで|これは";
const CLOSERS: &str = "move|answer|solution|line|variation|sequence|diagram|too|as well|图|圖|図|\
    变化|變化|答案|手順|之|一|二|三|四|五|了|です|でした|도|입니다|습니다";
const NEGATIONS: &str = "not|isn't|no|almost|nearly|不是|并非|並非|不|非";
const NEGATIONS_AFTER: &str = "ではな|ではありません|じゃな|이 아|아님|아닙";
/// These begin a new clause without any punctuation.
const CONJUNCTIONS: &str = "because|since|as|and|but|though|although";
/// With one of these, a clause tells which move is right, as in "Correct is A".
const LINKS: &str = "is|was|would|at|see|是|为|為|在|见|見|应|應|は|が|と|の|은|는|이|과|을";
/// With one of these, a clause that begins with "Correct" is about the opponent's move.
const REPLIES: &str = "by|reply|response|defence|defense|resistance|refutation";
/// After one of these, the next clause names another line, as in `Compare "Solution 1"`.
const REFERENCES: &str = "cf|see|compare|with|to|in|than|vs|also|the|参考|參考|参见|參見|参照|\
    參照|见|見|对比|對比|比较|比較|참고|참조";

/// What makes goproblems.com's keyword `RIGHT` an ordinary word, when it stands next to it.
const BEFORE_A_SIDE: &str = "the|upper|lower|top|bottom|on|to|or|not|isn't|quite|almost";
const SIDES: &str = "side|corner|edge|group|hand|stone|stones|away|now";

pub fn verdict(comment: &str, solver: Stone) -> Option<Correctness> {
    let text = comment.trim().to_lowercase().replace('’', "'");
    let clauses = clauses(&text);
    let stated = clauses.iter().enumerate().find_map(|(index, &(clause, end))| {
        if clauses[..index].last().is_some_and(|&(before, _)| ends_with(before, REFERENCES)) {
            return None;
        }
        // A question states nothing, and a later "Solution:" introduces another line.
        if matches!(end, '?' | '？') || (index > 0 && matches!(end, ':' | '：')) {
            return None;
        }
        let verdict = whole_clause(clause).or_else(|| outcome(clause, solver));
        if index == 0 { verdict.or_else(|| opening_word(clause)) } else { verdict }
    });
    stated.or((text == "+" || has_keyword(comment)).then_some(Correctness::Right))
}

/// Splits `text` into clauses, each with the character that ends it.
fn clauses(text: &str) -> Vec<(&str, char)> {
    let (mut clauses, mut start, mut previous) = (Vec::new(), 0, ' ');
    for (index, character) in text.char_indices().chain([(text.len(), '.')]) {
        let ends_clause = match character {
            // Chinese and Japanese put no spaces within a clause.
            ' ' => ('\u{3040}'..='\u{9FFF}').contains(&previous),
            '-' => previous == ' ',
            '\'' => false,
            _ => !character.is_alphanumeric(),
        };
        if ends_clause {
            let clause = text[start..index].trim();
            if clause.contains(char::is_alphabetic) {
                clauses.push((clause, character));
            }
            start = index + character.len_utf8();
        }
        previous = character;
    }
    clauses
}

fn whole_clause(clause: &str) -> Option<Correctness> {
    let clause = skip_all(clause, OPENERS);
    let negated = strip(clause, NEGATIONS).map(|rest| skip_all(rest, OPENERS));
    let is_all = |text, phrases| strip(text, phrases).is_some_and(ends_here);
    let is_right = |text| is_all(text, RIGHT) || is_all(text, RIGHT_ALONE);
    let is_denied = strip(clause, RIGHT).and_then(|rest| strip(rest, NEGATIONS_AFTER)).is_some();
    if is_right(clause) {
        Some(Correctness::Right)
    } else if is_all(clause, WRONG) || is_all(clause, WRONG_ALONE) {
        Some(Correctness::Wrong)
    } else {
        (is_denied || negated.is_some_and(is_right)).then_some(Correctness::Wrong)
    }
}

/// "Black fails" is a verdict only if Black is the solver.
fn outcome(clause: &str, solver: Stone) -> Option<Correctness> {
    let names = match solver {
        Stone::Black => "black|黑棋|黑方|黑|黒|흑",
        Stone::White => "white|白棋|白方|白|백",
    };
    let rest = strip(clause, names)?;
    if strip(rest, "fails|failed|has failed|失败|失敗|の失敗|실패").is_some() {
        Some(Correctness::Wrong)
    } else {
        strip(rest, "succeeds|成功|の成功|성공").map(|_| Correctness::Right)
    }
}

fn opening_word(clause: &str) -> Option<Correctness> {
    if let Some(rest) = strip(clause, WRONG) {
        return strip(rest, LINKS).is_none().then_some(Correctness::Wrong);
    }
    let rest = strip(clause, RIGHT)?;
    let mut word_starts = (0..rest.len())
        .filter(|&index| rest.is_char_boundary(index) && !rest[..index].ends_with(is_letter));
    let is_linked = word_starts
        .any(|index| [LINKS, REPLIES].iter().any(|words| strip(&rest[index..], words).is_some()));
    (!is_linked).then_some(Correctness::Right)
}

/// goproblems.com marks a right line with `RIGHT` in capitals, anywhere in the comment.
fn has_keyword(comment: &str) -> bool {
    let comment = ["CHOICE", "FORCE", "NOTTHIS"]
        .into_iter()
        .fold(comment.to_owned(), |text, keyword| text.replace(keyword, " "));
    let is_among = |word: Option<&str>, phrases: &str| {
        word.is_some_and(|word| phrases.split('|').any(|it| it.eq_ignore_ascii_case(word)))
    };
    comment.match_indices("RIGHT").any(|(index, keyword)| {
        let (before, after) = (&comment[..index], &comment[index + keyword.len()..]);
        let is_inside_word = before.ends_with(char::is_uppercase)
            || after.chars().take(2).filter(char::is_ascii_uppercase).count() == 2
            || after.starts_with('S');
        let word_before = before.trim_end_matches([' ', '-']).rsplit(' ').next();
        let word_after = after.trim_start_matches([' ', '-']).split(|it| !is_letter(it)).next();
        !is_inside_word && !is_among(word_before, BEFORE_A_SIDE) && !is_among(word_after, SIDES)
    })
}

/// Whether nothing of substance follows a verdict. A diagram's number may.
fn ends_here(rest: &str) -> bool {
    let rest = skip_all(rest, CLOSERS);
    rest.chars().all(|it| it.is_numeric() || it == ' ') || strip(rest, CONJUNCTIONS).is_some()
}

fn skip_all<'a>(mut text: &'a str, phrases: &str) -> &'a str {
    while let Some(rest) = strip(text, phrases) {
        text = rest;
    }
    text
}

/// What follows the phrase that `text` begins with. It must not end in the middle of a word.
fn strip<'a>(text: &'a str, phrases: &str) -> Option<&'a str> {
    phrases.split('|').find_map(|phrase| {
        let rest = text.strip_prefix(phrase)?;
        let splits_word = phrase.ends_with(is_letter) && rest.starts_with(is_letter);
        (!splits_word).then(|| rest.trim_start())
    })
}

fn ends_with(text: &str, phrases: &str) -> bool {
    let mut rests = phrases.split('|').filter_map(|it| Some((text.strip_suffix(it)?, it)));
    rests.any(|(rest, phrase)| !(rest.ends_with(is_letter) && phrase.starts_with(is_letter)))
}

/// Whether `character` is part of a word in a script that separates words by spaces alone.
fn is_letter(character: char) -> bool {
    character == '\'' || (character.is_alphabetic() && character < '\u{1100}')
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(expected: Option<Correctness>, comments: &str) {
        for comment in comments.split('|') {
            assert_eq!(verdict(comment, Stone::Black), expected, "{comment}");
        }
    }

    #[test]
    fn a_line_is_called_right() {
        check(
            Some(Correctness::Right),
            "Correct|correct!|Right, two eyes.|Right! The wrong one was A.|That’s right|+|\
             Yes, correct.|This is also correct|Correct answer 2|Solution|Solution: a throw-in|\
             Correct shape for life|Correct because White is short of liberties|*** Correct ***|\
             White fails to escape. Correct, and A1 is wrong.|Right - a snapback|Black succeeds.|\
             RIGHT|Two eyes. RIGHT|Black livesRIGHT|RIGHTBlack lives|RIGHTCHOICE|A ko RIGHT\n|\
             正解|正解图|【正解】黑1是要点|正解 黑1是要点|黑活，正解。|没错|これが正解です|정답입니다|\
             黑成功|Правильно!",
        );
    }

    #[test]
    fn a_line_is_called_wrong() {
        check(
            Some(Correctness::Wrong),
            "Wrong|Incorrect.|Not correct|Not quite right.|This isn't the solution|NOT RIGHT|\
             That is not the correct answer|Almost correct, but a ko.|Wrong order of moves|\
             Wrong. RIGHT is A.|Sorry, wrong. See the solution.|Failure 1|This fails.|\
             Black fails to live.|失败图2|不正解|不正确|不是正解|正解ではありません|黑失败|\
             오답|정답이 아닙니다",
        );
    }

    #[test]
    fn a_stray_word_is_no_verdict() {
        check(
            None,
            "|Black dies. Compare this with the solution.|Right side is dead.|The right side lives|\
             Right-hand group dies|Right after this, Black dies|Black dies, right?|Correct?|\
             Correct is A.|Correct play would be A.|The correct move is A|Black dies. Solution: A|\
             Correctly answered, Black dies|Nothing wrong with this|Not wrong|White fails|\
             White went wrong earlier|Failure to connect costs White|A successful defence|\
             THE RIGHT SIDE DIES|RIGHT SIDE DIES|COPYRIGHT 2001|ALL RIGHTS RESERVED|\
             Dead in the UPPER RIGHT|正解是A|正确的下法是A|请与正解比较|正解は別にあります|\
             白失败|不错|정답은 A|Black dies (cf. the solution).|Compare with \"Solution 1\".|\
             黑死，请参考“正解图”。|Correct reply by White kills Black.|Dead. See: solution",
        );
    }
}
