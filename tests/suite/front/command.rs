//! The `pjuliac` command, run as a user would in a scratch folder.

use std::fs;
use std::process::Command;

use tempfile::TempDir;

pub struct Folder(TempDir);

#[derive(Debug, PartialEq)]
pub struct Outcome {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(TempDir::new().unwrap());
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    pub fn path(&self, name: &str) -> std::path::PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn outcome(&self, command: Command, input: &str) -> Outcome {
        let output =
            assert_cmd::Command::from(command).current_dir(&self.0).write_stdin(input).output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Outcome { status: output.status.code().unwrap(), stdout, stderr }
    }

    pub fn pjuliac_with_input(&self, arguments: &[&str], input: &str) -> Outcome {
        let mut command = Command::new(env!("CARGO_BIN_EXE_pjuliac"));
        command.args(arguments);
        self.outcome(command, input)
    }

    /// The standard output of a command that must succeed in silence.
    #[track_caller]
    pub fn succeeds(&self, arguments: &[&str]) -> String {
        let Outcome { status, stdout, stderr } = self.pjuliac_with_input(arguments, "");
        assert_eq!((status, stderr.as_str()), (0, ""), "{arguments:?}");
        stdout
    }

    /// The standard error of a command that must exit with 1.
    #[track_caller]
    pub fn fails(&self, arguments: &[&str]) -> String {
        let Outcome { status, stderr, .. } = self.pjuliac_with_input(arguments, "");
        assert_eq!(status, 1, "{arguments:?}: {stderr}");
        stderr
    }

    fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(&self.0).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }
}

const HELLO: (&str, &str) = ("a.jl", "for i = 1:2 if i > 1 println(\"hi \\\"&<\\\\\") end end");
const GREETING: &str = "hi \"&<\\\n";

#[test]
fn each_command_leaves_only_the_file_asked_for() {
    let folder = Folder::with(&[HELLO]);
    assert_eq!(folder.succeeds(&["run", "a.jl"]), GREETING);
    assert_eq!(folder.succeeds(&["--parse_only", "a.jl", "--show_file_name"]), "a.jl\n");
    assert_eq!(folder.succeeds(&["--type_only", "a.jl"]), "");
    assert_eq!(folder.succeeds(&["a.jl", "-o", "/dev/null"]), "");
    assert_eq!(folder.names(), ["a.jl"]);
    assert_eq!(folder.succeeds(&["a.jl"]) + &folder.succeeds(&["a.jl", "-O0", "-g", "-o", "a"]), "");
    assert_eq!(folder.names(), ["a", "a.jl", "a.s"]);
    assert_eq!(folder.outcome(Command::new(folder.path("a")), "").stdout, GREETING);
}

#[test]
fn odd_paths_and_file_forms_work_as_clean_ones() {
    let name = "my \"été\" 'x'/a b.jl";
    let folder = Folder::with(&[(name, "\u{feff}é = \"a\r\nb\"\r\n\tprintln(é) # fin")]);
    assert_eq!(folder.succeeds(&["run", name]), "a\nb\n");
    folder.succeeds(&[name]);
    assert!(folder.path(name).with_extension("s").is_file());
}

#[test]
fn a_failed_compilation_keeps_the_earlier_output() {
    let folder = Folder::with(&[("a.jl", "1 + true"), ("a.s", "earlier")]);
    assert!(folder.fails(&["a.jl"]).starts_with("File \"a.jl\", line 1, characters 0-8:\n"));
    assert_eq!(fs::read_to_string(folder.path("a.s")).unwrap(), "earlier");
}

#[test]
fn no_output_overwrites_a_source() {
    let folder =
        Folder::with(&[("a.jl", "include(\"b.txt\")"), ("b.txt", "1"), ("other.jl", "2"), ("c.s", "3")]);
    std::os::unix::fs::symlink("other.jl", folder.path("link")).unwrap();
    fs::hard_link(folder.path("a.jl"), folder.path("twin")).unwrap();
    for output in ["a.jl", "./b.txt", "other.jl", "link", "twin"] {
        assert!(
            folder.fails(&["--lang", "petit", "a.jl", "-o", output]).contains("is a source file"),
            "{output}"
        );
    }
    assert!(folder.fails(&["c.s"]).contains("is a source file"));
}

#[test]
fn faults_in_files_and_arguments_exit_with_one() {
    let folder = Folder::with(&[HELLO]);
    folder.write("latin1.jl", b"x = 1\nprintln(\"\xe9\")");
    let cases: [&[&str]; 6] = [
        &["missing.jl"],
        &["."],
        &["/dev/zero"],
        &["latin1.jl"],
        &["a.jl", "-o", "no/a"],
        &["a.jl", "-o", "."],
    ];
    insta::assert_snapshot!(cases.map(|arguments| folder.fails(arguments)).join("\n"));
    for arguments in
        [&[][..], &["a.jl", "-O3"], &["a.jl", "--disable-pass", "none"], &["a.jl", "--dump-ir=none"]]
    {
        folder.fails(arguments);
    }
    for arguments in [["a.jl", "b.jl", "-w"], ["-O1", "run", "a.jl"]] {
        assert!(folder.fails(&arguments).contains("give one FILE"), "{arguments:?}");
    }
    let mut shell = Command::new("sh");
    shell.args(["-c", "\"$0\" --list-passes >/dev/full 2>/dev/full", env!("CARGO_BIN_EXE_pjuliac")]);
    assert_eq!(folder.outcome(shell, "").status, 1);
}

#[test]
fn a_lack_of_memory_is_an_error_and_no_abort() {
    let folder = Folder::with(&[("a.jl", &format!("x = 1; x{}", "+x".repeat(4_000_000)))]);
    let mut shell = Command::new("sh");
    shell.args(["-c", "ulimit -v 500000; exec \"$0\" a.jl", env!("CARGO_BIN_EXE_pjuliac")]);
    let Outcome { status, stderr, .. } = folder.outcome(shell, "");
    assert!(status == 1 && stderr.starts_with("error: there is not enough memory"), "{status}: {stderr}");
    assert_eq!(folder.names(), ["a.jl"]);
}

#[test]
fn warnings_are_the_same_at_every_level_and_can_be_silenced() {
    let folder = Folder::with(&[("a.jl", "function f() x = 1; 2 end; f()")]);
    let [first, others @ ..] =
        ["-O0", "-O1", "-O2"].map(|level| folder.pjuliac_with_input(&["a.jl", level], ""));
    assert!(first.status == 0 && first.stderr.contains("warning"));
    assert!(others.iter().all(|other| *other == first));
    folder.succeeds(&["a.jl", "-w"]);
}

#[test]
fn operations_that_are_sure_to_fail_draw_a_warning() {
    let source = "struct P x end
function half(n::Int64) div(n, 2) end
function same(v) v end
a = [1, 2, 3]
choice = input_int()
choice == 1 && println(div(choice, 0))
choice == 2 && println([1, 2, 3][3])
choice == 3 && println(half(same(\"é\")), a)
choice == 4 && println(same(1).x)
choice == 5 && println(sqrt(-1))
choice == 6 && println(if same(2) 1 end)
choice == 7 && println(same(7.0) / 2)
choice == 8 && println(same(\"a\") * same(\"b\"))
choice == 9 && error(\"meant\")
choice == 10 && println(same(choice) + same(nothing))
";
    let outcome = Folder::with(&[("a.jl", source)]).pjuliac_with_input(&["a.jl"], "");
    assert_eq!(outcome.status, 0);
    insta::assert_snapshot!(format!("{source}-----\n{}", outcome.stderr));
}

#[test]
fn every_stage_can_be_shown() {
    let folder = Folder::with(&[HELLO]);
    let shown = |option| folder.succeeds(&[option, "a.jl"]);
    insta::assert_snapshot!(["--dump-tokens", "-print_abstract", "--dump-ast=dot"].map(shown).join("\n"));
    assert!(shown("--dump-typed-ast").contains("i#0:Int64"));
    assert!(shown("--dump-ir").contains("function "));
    assert!(shown("--dump-cfg").starts_with("digraph cfg {"));
    let analytics: String = shown("-analytics").split(' ').collect();
    assert!(analytics.starts_with("`for`loops1\n`while`loops0\n") && analytics.contains("peakmemory"));
    assert!(folder.succeeds(&["completions", "bash"]).contains("--dump-cfg"));
}

#[test]
fn every_pass_is_listed_and_can_be_shown_or_left_out() {
    let folder = Folder::with(&[HELLO]);
    let (table, steps) =
        (folder.succeeds(&["--list-passes"]), folder.succeeds(&["a.jl", "--cpu=any", "--dump-ir=all"]));
    assert!(steps.starts_with("==== after lower ===="));
    let has_run = |dump: &str, name: &str| {
        let headings = dump.lines().filter(|line| line.starts_with("===="));
        headings.flat_map(|line| line.split([' ', ','])).any(|word| word == name)
    };
    for pass in pjuliac_passes::PASSES {
        assert!(table.contains(pass.summary) && has_run(&steps, pass.name), "{}", pass.name);
        let without = folder.succeeds(&["run", "--dump-ir=all", "--disable-pass", pass.name, "a.jl"]);
        assert!(!has_run(&without, pass.name) && without.ends_with(GREETING), "{}", pass.name);
    }
}

#[test]
fn a_long_dump_waits_for_room_in_a_non_blocking_pipe() {
    let folder = Folder::with(&[("long.jl", &"println(1)\n".repeat(10_000))]);
    let arguments = ["--parse-only", "-print_abstract", "long.jl"];
    let (reader, writer) = std::io::pipe().unwrap();
    rustix::fs::fcntl_setfl(&writer, rustix::fs::OFlags::NONBLOCK).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_pjuliac"));
    let mut child = command.args(arguments).current_dir(&folder.0).stdout(writer).spawn().unwrap();
    drop(command);
    let dump = std::io::read_to_string(reader).unwrap();
    assert!(child.wait().unwrap().success() && dump.len() > 1 << 17);
    assert_eq!(dump, folder.succeeds(&arguments));
}

#[test]
fn a_value_from_another_instance_of_a_package_gets_a_hint() {
    let package = "include(\"vector.jl\")\nfunction count(v::vector::Vector) 1 end";
    // The first is refused, and the second fails when it runs.
    for call in ["tally::count(vector::empty())", "v = vector::empty()\ntally::count(v)"] {
        let main = format!("include(\"vector.jl\")\ninclude(\"tally.jl\")\n{call}");
        let folder = Folder::with(&[("tally.jl", package), ("main.jl", &main)]);
        let said = folder.pjuliac_with_input(&["run", "main.jl"], "").stderr;
        assert!(said.contains("make the value with `tally::vector::`"), "{said}");
    }
}
