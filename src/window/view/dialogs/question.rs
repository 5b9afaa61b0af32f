//! The dialogs that ask one thing.

use slint::ComponentHandle;
use tr::tr;

use crate::app::dialog::question::Question;
use crate::app::{App, wording};
use crate::board::Stone;
use crate::language::io_cause;
use crate::store::file_name;
use crate::window::ui::{Command, MainWindow, Offer, Overlay, QuestionAdapter};
use crate::window::view::rows::offer;

pub fn render(window: &MainWindow, app: &App, question: &Question) -> Overlay {
    let (title, yes, no) = words(question, app);
    let detail = match (question, app.unsaved()) {
        (Question::Quit | Question::PowerOff, Some(failure)) => tr!(
            "Cannot save {}: {}. The latest moves and changes would be lost.",
            file_name(&failure.path),
            io_cause(&failure.error)
        ),
        (Question::WhichSide(_), _) => {
            tr!(
                "Its mistakes will come back as puzzles, and your rating stays as it is. If neither was yours, close this."
            )
        }
        _ => String::new(),
    };
    let adapter = window.global::<QuestionAdapter>();
    adapter.set_title(title.into());
    adapter.set_detail(detail.into());
    adapter.set_yes(yes);
    adapter.set_no(no);
    adapter.set_is_from_panel(matches!(question, Question::Resign));
    Overlay::Question
}

fn words(question: &Question, app: &App) -> (String, Offer, Offer) {
    let yes = |label| offer(label, Command::Confirm);
    let no = |label| offer(label, Command::CloseOverlay);
    let resigns = |label, stone| match stone {
        Stone::Black => offer(label, Command::BlackResigns),
        Stone::White => offer(label, Command::WhiteResigns),
    };
    match (question, app.mode().setup().opponent()) {
        (Question::Resign, Some(opponent)) => (
            tr!("Resign this game?"),
            resigns(tr!("Yes, resign"), opponent.other()),
            no(tr!("Keep playing")),
        ),
        (Question::Resign, None) => (
            tr!("Who resigns?"),
            resigns(tr!("White resigns"), Stone::White),
            resigns(tr!("Black resigns"), Stone::Black),
        ),
        (Question::WhichSide(_), _) => {
            let name = |stone| wording::label(&wording::player(app.mode().setup(), stone));
            let (black, white) = (
                offer(name(Stone::Black), Command::PlayedBlack),
                offer(name(Stone::White), Command::PlayedWhite),
            );
            (tr!("Which side was yours?"), white, black)
        }
        (Question::Leave(_), _) => {
            (tr!("Leave the network game?"), yes(tr!("Yes, leave")), no(tr!("Keep playing")))
        }
        (Question::PowerOff, _) => {
            (tr!("Power off?"), yes(tr!("Yes, power off")), no(tr!("Cancel")))
        }
        (Question::Quit, _) => (
            tr!("Quit without saving?"),
            yes(tr!("Quit anyway")),
            offer(tr!("Save as…"), Command::SaveAs),
        ),
        (Question::KeepScreen(trial), _) => (
            tr!("Keep this screen?"),
            yes(tr!("Keep")),
            no(tr!("Go back ({})", trial.seconds_left(app.now()))),
        ),
    }
}
