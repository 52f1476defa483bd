use runaway_export::{Export, ExportFault, Format, Options};
use runaway_runtime::Time;

use crate::{export, options, start};

fn rows(source: &str, options: Options) -> Vec<String> {
    let text = String::from_utf8(export(source, options).bytes).unwrap();
    let text = text.strip_prefix('\u{feff}').unwrap().strip_suffix("\r\n").unwrap();
    text.split("\r\n").map(str::to_owned).collect()
}

#[test]
fn each_frame_has_a_row_and_the_last_is_at_the_very_end() {
    let source = "add a = box(x=-0.0000001, z=0.00001)\na.yaw(450, seconds=1.25, ease=linear)";
    let wanted = [
        "time,a.x,a.y,a.z,a.yaw,a.pitch,a.roll",
        "0,0,0,0.00001,0,0,0",
        "0.5,0,0,0.00001,180,0,0",
        "1,0,0,0.00001,360,0,0",
        "1.25,0,0,0.00001,450,0,0",
    ];
    assert_eq!(rows(source, options(Format::Csv)), wanted);
}

#[test]
fn a_joint_has_columns_under_its_dotted_name() {
    let rows = rows("add ada = humanoid()\nada.upper_body.head.yaw(30)", options(Format::Csv));
    let column = rows[0].split(',').position(|name| name == "ada.upper_body.head.yaw").unwrap();
    let cells: Vec<_> = rows[1..].iter().map(|row| row.split(',').nth(column).unwrap()).collect();
    assert_eq!(cells, ["0", "15", "30"]);
}

#[test]
fn the_cells_of_a_copy_are_empty_while_it_is_not_there() {
    let source = "add a = box(x=2)\nwait(0.4)\nb = a.copy()\nwait(0.4)\nb.remove()\nwait(0.2)";
    let rows = rows(source, options(Format::Csv));
    assert_eq!(rows[0].split(',').count(), 13);
    assert_eq!(
        rows[1..],
        ["0,2,0,0,0,0,0,,,,,,", "0.5,2,0,0,0,0,0,2,0,0,0,0,0", "1,2,0,0,0,0,0,,,,,,"]
    );
}

#[test]
fn the_empty_cells_of_late_copies_count_towards_the_limit() {
    let source = "add ada = humanoid()\nwait(100)\nrepeat 1000:\n    twin = ada.copy()";
    let options =
        Options { length: Time::from_seconds(200.0), frames_a_second: 30, ..options(Format::Csv) };
    let mut export = Export::new(start(source), options);
    assert_eq!(export.work(u32::MAX), Err(ExportFault::TooLarge { megabytes: 200 }));
}

#[test]
fn each_point_of_a_chart_has_its_own_time() {
    let source =
        "for i in range(2):\n    plot(\"a\", i)\n    plot(\"=b\", 7)\n    wait(1)\nplot(\"c\", 5)";
    let wanted = [r#""point","time","a","'=b","c""#, "1,0,0,7,", "2,1,1,7,", "1,2,,,5"];
    assert_eq!(rows(source, options(Format::Chart)), wanted);
}
