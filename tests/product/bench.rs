//! The contents of the reports of `lifefield bench`. No test checks how fast anything is.

use crate::program::Sandbox;

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Golly")]
fn the_benchmark_reports_medians_spreads_and_ratios() {
    let only = "--only cpu --only gpu/8192 --only gpu/host/65536 --only golly --only census/16384 --only script/trials";
    let report = Sandbox::new().json(&format!("bench --quick {only}"));
    let cases = report["cases"].as_array().unwrap();
    for case in cases {
        let [min, median, max] = ["min", "median", "max"].map(|field| case[field].as_f64().unwrap());
        assert!(0.0 < min && min <= median && median <= max, "{case}");
        assert!(!case["hardware"].as_str().unwrap().is_empty());
    }
    let tuned = cases.iter().find(|case| case["name"] == "gpu/8192").unwrap();
    let baselines: Vec<_> = tuned["ratios"].as_array().unwrap().iter().map(|ratio| &ratio["to"]).collect();
    assert_eq!(baselines, ["golly/4096", "gpu/8192/one-generation"]);
    for pattern in ["acorn", "gun", "breeder", "spacefiller"] {
        let case = cases.iter().find(|case| case["name"] == format!("cpu/plane/{pattern}")).unwrap();
        assert_eq!(case["ratios"][0]["to"], format!("golly/plane/{pattern}"));
    }
    let census = cases.iter().find(|case| case["name"] == "census/16384").unwrap();
    assert_eq!(census["ratios"][0]["to"], "census/16384/5000-generations");
    let leap = cases.iter().find(|case| case["name"] == "cpu/leap/twinprimes").unwrap();
    assert_eq!(leap["ratios"][0]["to"], "golly/leap/twinprimes");
    assert!(cases.iter().any(|case| case["name"] == "script/trials"));
    // Memory is polled, so a very short command may have no figure.
    assert!(cases.iter().any(|case| case["peak_bytes"].as_u64() > Some(1 << 20)));
}

#[test]
fn the_check_finds_every_kernel_right_through_each_interface() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("bench --check --json");
    if cfg!(windows) && std::env::var_os("WINEPREFIX").is_some() {
        // Wine's DirectX 12 compiles no shaders.
        command.env("WGPU_BACKEND", "vulkan");
    }
    let report: serde_json::Value =
        serde_json::from_str(&crate::program::succeeded(command.output().unwrap())).unwrap();
    let interfaces = report["interfaces"].as_array().unwrap();
    for interface in interfaces {
        let kernels = interface["kernels"].as_array().unwrap();
        assert!(kernels.len() >= 13 && kernels.iter().all(|kernel| kernel["result"] == "right"), "{report}");
        assert_eq!(interface["result"], "right");
    }
    assert_eq!(report["passed"], true);
    assert_eq!(
        [&report["adapter"], &report["kernels"]],
        [&interfaces[0]["adapter"], &interfaces[0]["kernels"]]
    );
    if cfg!(target_os = "linux") {
        let has = |name: &str| interfaces.iter().any(|interface| interface["interface"] == name);
        assert!(has("vulkan") && has("gl"), "{report}");
    }
}
