//! Python scripts in the window.

use serde_json::{Value, json};

use super::desktop::Desktop;
use super::driver::Window;

const WORLD: &str = "glider --paused --backend cpu";

fn write_script(desktop: &Desktop, name: &str, text: &str) {
    let folder = desktop.path("data/scripts");
    std::fs::create_dir_all(&folder).unwrap();
    std::fs::write(folder.join(name), format!("import golly as g\n{text}\n")).unwrap();
}

impl Window<'_> {
    fn run_own_script(&mut self, name: &str) {
        self.keys("ctrl+shift+j");
        self.click(&format!("script:own:{name}"));
    }

    /// Waits for a field of the script's state, and returns the screen's state.
    #[track_caller]
    fn expect_script(&mut self, field: &str, value: impl Into<Value>) -> Value {
        let value = value.into();
        let what = format!("the script's {field} = {value}");
        self.wait(&what, |probe| probe["state"]["script"][field] == value)["state"].take()
    }
}

#[test]
fn a_script_asks_listens_and_is_undone_in_one_step() {
    let desktop = Desktop::new();
    let script = "count = int(g.getstring('How many?', '1'))
g.run(4)
g.update()
while not (event := g.getevent()).startswith('click'):
    g.show(event or 'Click') if not event.startswith('kup') else None
    g.doevent(event)
x, y = map(int, event.split()[1:3])
g.putcells([part for step in range(count) for part in (x + step, y)])
g.select([x, y, count, 1])
g.setclipstr(g.getclipstr() + event)
g.show('Done')";
    write_script(&desktop, "ask.py", script);
    let _clipboard = desktop.offer_clipboard("seen: ");
    let mut window = Window::open(&desktop, WORLD);
    window.run_own_script("ask.py");
    window.replace_text("3");
    window.keys("Return");
    let zoom = window.expect_script("listens", true)["cell_px"].take();
    // Of the keys that the script passes back, only those that change the view are obeyed.
    window.keys("space ctrl+Delete ctrl+t bracketleft");
    window.expect("cell_px", zoom.as_f64().unwrap() / 2.0);
    window.wait("the dialog to go", |probe| probe["covered"] == false);
    window.drag(1, &[[300, 300]]);
    let state = window.expect_script("ending", "finished");
    assert_eq!(state["script"]["status"], "Done");
    let state =
        window.expect_all(json!({ "population": 8, "generation": 4, "tabs": state["tabs"], "tab": 0 }));
    assert_eq!(state["selection"][2], 3);
    let [x, y] = [0, 1].map(|axis| &state["selection"][axis]);
    assert_eq!(desktop.clipboard(), format!("seen: click {x} {y} left none"));
    window.control("script-bar");
    window.keys("ctrl+z");
    window.expect_all(json!({ "population": 5, "generation": 0 }));
    window.quit();
}

#[test]
fn escape_stops_any_script_and_an_error_shows_its_traceback() {
    let desktop = Desktop::new();
    write_script(&desktop, "endless.py", "g.setcell(9, 9, 1)\ng.show('Looping')\nwhile True: pass");
    write_script(&desktop, "nagging.py", "while True: g.note('Again', False)");
    write_script(&desktop, "wrong.py", "g.addlayer()\ng.setcell(0, 0, 1)\nprint('so far')\n1 / 0");
    let mut window = Window::open(&desktop, WORLD);
    window.run_own_script("endless.py");
    window.expect_script("status", "Looping");
    window.keys("ctrl+Delete");
    window.expect_notice("scripts-busy");
    window.keys("Escape");
    window.expect_script("ending", "stopped");
    window.expect("population", 6);

    window.run_own_script("nagging.py");
    window.control("script-question");
    window.keys("Escape");
    assert_eq!(window.expect_script("ended", 2)["script"]["ending"], "stopped");

    window.run_own_script("wrong.py");
    window.control("box:script-traceback");
    window.click("scripts-copy");
    crate::polling::wait_until("the report is copied", || desktop.clipboard().contains("ZeroDivisionError"));
    assert!(desktop.clipboard().starts_with("so far\nTraceback"));
    window.expect_all(json!({ "tab": 1, "population": 1 }));
    window.quit();
}

#[test]
fn a_script_runs_by_its_key_but_not_by_being_opened() {
    let desktop = Desktop::new();
    write_script(
        &desktop,
        "mark.py",
        "open('ran', 'w')\ng.new('')\ng.setcell(0, 0, 1)\ng.show('Waiting')\nwhile True: g.getevent()",
    );
    let has_run = || desktop.path("data/scripts/ran").exists();
    let mut window = Window::open(&desktop, "data/scripts/mark.py --paused --backend cpu");
    window.control("scripts-do-not-run");
    window.keys("Return");
    window.expect_all(json!({ "dialog": false, "script": null }));
    window.keys("ctrl+comma");
    window.type_text("mark.py");
    window.click("keys-add:script:own:mark.py");
    window.control("keys-press");
    window.keys("F8");
    window.control("keys-replace:F8");
    window.quit();
    assert!(!has_run());

    // Closing the window stops the script, and keeps what it has done.
    let mut window = Window::open(&desktop, WORLD);
    window.wait_until_idle();
    window.keys("F8");
    window.expect_script("status", "Waiting");
    window.quit();
    assert!(has_run());
    let report = super::life_screen::run_headless(&desktop, "--load autosave --generations 0");
    assert_eq!(report["population"], 1);
}
