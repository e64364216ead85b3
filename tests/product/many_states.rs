//! History, Super and Investigator on the command line.

use serde_json::json;

use crate::bgolly::size_and_cells;
use crate::program::Sandbox;

/// Each case is a rule, 12 x 8 cells with all its states, and what `bgolly` 5.1 makes of them in five generations. The
/// older Golly that the other tests run does not have these families.
const RESULTS_OF_GOLLY: [[&str; 3]; 4] = [
    [
        "LifeHistory",
        ".A..AB...A..$A..A.CA..AFA$ADAAAACA.AAE$..AA..AAAAF.$AAAA.A..E...$.AA.EAFD.AAA$AAB..B.A..AC$AA.A.D...AA.!",
        "x = 12, y = 9\n.B2.2B3.2B$B2.B.D2B.BFB$BD4BDB.2BD$B.2B2.4BF$4B.B2.D$.3BDBFD2A2B$6B.2A.BD$5BD2.3AB$.B7.BAB!",
    ],
    [
        "LifeSuper",
        "AAFR.AIpAHA..$B.AMADAR...A$AAO..pAAAAXC.$GX.LI.VGAAAJ$.QEQA..PCAJN$FD.UA.TKWAPO$.AK.SV..SBLA$EMW.N.HAUATA!",
        "x = 13, y = 12\n6.2A$4.AB5A$2BFA2BJ.H2BA$B.2BADBA4BA$2B.A.5ADBA$HRABJAVHBA2BA$2.CBA2B.DB2A$FD.A3BL.2B$\
         2BAB.T2B.B2AB$DABAB.HB.B2A$.3B3.2B.B$.3A!",
    ],
    [
        "LifeInvestigator",
        "ONOCA.S.LQFG$A.AA.AD.JHAP$.AAAAEHL..A.$RATAA..AGA.F$.SKAMKAJ.BDI$..A.AA..A.AQ$A.AM.AB.CARN$AP..ATE...AI!",
        "x = 14, y = 13\n9.A$9.A$.3A3.5A$AONOC2.TAMQGF$A.A2.2ADAKH.P$3.2A.EHM2A$.R.S3A2.F2AGA$2.TJALJ.K.BDIA$\
         3.3A6.QA$2.A.LA.B.CARNA$2.P3ASE4.IA$5.2A3.4A$5.A6.A!",
    ],
    [
        "B2/S34HSuper:K12*,8",
        "AF.AC.A.NXA.$IA..IH.HTAVD$AD.EP.QABB..$T.KpAAF.G.VCA$APAJJOL.GpAAR$A.WLRAAXUSA.$AA.AQU..SAAM$MN..EWA.OAKA!",
        "x = 12, y = 8\nBFABD2B.3BA$J3BAHAG3BC$BDBD2B2.2BAB$T.L.BF.H.ADA$B.2A3B.HA2B$A6B2A3B$ABAB.B2.BA2B$AB.BDA2B2.LB!",
    ],
];

#[test]
fn every_state_evolves_as_in_golly_and_survives_each_format() {
    let sandbox = Sandbox::new();
    for [rule, cells, expected] in RESULTS_OF_GOLLY {
        sandbox.write("start.rle", format!("x = 12, y = 8, rule = {rule}\n{cells}"));
        // HashLife does not run on a Klein bottle.
        let algorithms = if rule.contains(":K") { &["tiles"][..] } else { &["tiles", "hashlife"] };
        for algorithm in algorithms {
            let mut input = "start.rle".to_owned();
            // Each generation passes through another kind of file.
            for output in ["1.rle", "2.mc", "3.lifefield", "4.mc.gz", "5.rle"] {
                let options = format!("--generations 1 --algorithm {algorithm} --backend cpu --out {output}");
                sandbox.succeeds(&format!("run {input} {options}"));
                input = output.to_owned();
            }
            assert_eq!(
                size_and_cells(&sandbox.read("5.rle")),
                size_and_cells(expected),
                "{rule} with {algorithm}"
            );
        }
    }
}

#[test]
fn the_population_is_the_live_cells_everywhere() {
    let sandbox = Sandbox::new();
    sandbox.write("blinker.rle", "x = 3, y = 1, rule = B3/S23:P5,5\n3o!");
    let run = "run blinker.rle --rule LifeHistory --generations 1 --backend cpu";
    let result = sandbox.json(&format!("{run} --out counts.csv --save blinker"));
    assert_eq!(
        json!([result["population"], result["occupied"], result["bounds"]["width"]]),
        json!([3, 5, 3])
    );
    assert_eq!(sandbox.read("counts.csv"), "generation,population\n0,3\n1,3\n");
    assert!(sandbox.succeeds("saves list").contains("population 3\t"));
    let shown = sandbox.succeeds(&format!("{run} --show"));
    assert!(shown.contains("population 3\n.....\n..O..\n..O..\n..O..\n.....\n"), "{shown}");
    assert!(shown.contains("population 3, occupied 5"), "{shown}");
}

#[test]
fn a_rule_of_two_states_keeps_only_the_live_cells_of_a_file_or_a_save() {
    let sandbox = Sandbox::new();
    sandbox.write("marked.rle", "x = 7, y = 1, rule = LifeHistory\nBCDAFEB!");
    for algorithm in ["tiles", "hashlife"] {
        let options = format!("--generations 0 --algorithm {algorithm} --backend cpu");
        sandbox.succeeds(&format!("run marked.rle {options} --save marked --out marked.mc"));
        for input in ["marked.rle", "marked.mc", "--load marked", "--load marked --size 30x30"] {
            sandbox.succeeds(&format!("run {input} {options} --rule B3/S23 --out live.rle"));
            assert_eq!(
                size_and_cells(&sandbox.read("live.rle")),
                "x=5,y=1obobo!",
                "{input} with {algorithm}"
            );
        }
    }
    assert!(sandbox.fails("saves export marked live.cells", 1).contains("change the rule to B3/S23"));
}
