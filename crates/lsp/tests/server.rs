//! The server, as a client meets it.

use fastloop_host::Disk;
use fastloop_lsp::Ending;
use lsp_server::{Connection, Message, Notification, Request, Response};
use lsp_types::Url;
use serde_json::{Value, json};
use std::thread::JoinHandle;
use std::time::Duration;

const GAME: &str = "include \"rules.sheet\"\nobject \"🦊 Лиса\" 8 x 8\n    value speed = 2\nend object\n";
const RULES: &str = "// Run\n+ always\n    - add speed(\"🦊 Лиса\") to X position(\"🦊 Лиса\")\n";

struct Client {
    connection: Connection,
    folder: tempfile::TempDir,
    server: JoinHandle<Ending>,
}

impl Client {
    fn new() -> Client {
        Client::able_to(json!({"textDocument": {"completion": {"completionItem": {"snippetSupport": true}}}}))
    }

    fn able_to(capabilities: Value) -> Client {
        let (connection, server) = Connection::memory();
        let server = std::thread::spawn(|| fastloop_lsp::serve(server, &Disk).unwrap());
        let client = Client { connection, folder: tempfile::tempdir().unwrap(), server };
        client.write("game.sheet", GAME);
        client.write("rules.sheet", RULES);
        client.request("initialize", json!({"capabilities": capabilities}));
        client.tell("initialized", json!({}));
        client
    }

    fn write(&self, name: &str, text: &str) {
        std::fs::write(self.folder.path().join(name), text).unwrap();
    }

    fn uri(&self, name: &str) -> Url {
        Url::from_file_path(self.folder.path().canonicalize().unwrap().join(name)).unwrap()
    }

    fn tell(&self, method: &str, params: Value) {
        self.connection.sender.send(Notification::new(method.into(), params).into()).unwrap();
    }

    fn messages(&self) -> impl Iterator<Item = Message> {
        std::iter::from_fn(|| self.connection.receiver.recv_timeout(Duration::from_secs(60)).ok())
    }

    fn request(&self, method: &str, params: Value) -> Response {
        self.connection.sender.send(Request::new(1.into(), method.into(), params).into()).unwrap();
        self.messages().find_map(|it| if let Message::Response(it) = it { Some(it) } else { None }).unwrap()
    }

    fn ask(&self, method: &str, name: &str, (line, character): (u32, u32), mut params: Value) -> Response {
        params["textDocument"] = json!({"uri": self.uri(name)});
        params["position"] = json!({"line": line, "character": character});
        self.request(&format!("textDocument/{method}"), params)
    }

    /// Gives the file's problems.
    fn open(&self, name: &str, text: &str) -> Value {
        let document = json!({"uri": self.uri(name), "languageId": "sheet", "version": 1, "text": text});
        self.tell("textDocument/didOpen", json!({"textDocument": document}));
        self.problems(name)
    }

    fn problems(&self, name: &str) -> Value {
        let own = |message| match message {
            Message::Notification(it) if it.params["uri"] == json!(self.uri(name)) => Some(it.params),
            _ => None,
        };
        self.messages().find_map(own).unwrap()["diagnostics"].clone()
    }
}

fn range(line: u32, from: u32, to: u32) -> Value {
    json!({"start": {"line": line, "character": from}, "end": {"line": line, "character": to}})
}

#[test]
fn an_included_file_is_checked_as_part_of_its_game_while_it_is_typed() {
    let client = Client::new();
    assert_eq!(client.open("rules.sheet", RULES), json!([]));
    let change = |text: String| {
        let document = json!({"uri": client.uri("rules.sheet"), "version": 2});
        client.tell("textDocument/didChange", json!({"textDocument": document, "contentChanges": [{"text": text}]}));
        client.problems("rules.sheet")
    };
    let problems = change(RULES.replace("X position", "X postion").replace('\n', "\r\n"));
    assert_eq!(problems[0]["range"], range(2, 30, 39), "the fox is two columns wide");
    assert_eq!(problems[0]["code"], "unknown-value");
    assert!(problems[0]["message"].as_str().unwrap().contains("X position"), "{problems}");
    assert_eq!(change(RULES.into()), json!([]));
}

#[test]
fn a_replay_is_checked_against_its_game() {
    let problems = Client::new().open("run.replay", "play \"game.sheet\"\nwait 1\nexpect sped(\"🦊 Лиса\") = 2\n");
    assert_eq!(problems[0]["range"], range(2, 7, 11));
}

#[test]
fn names_lead_across_files() {
    let client = Client::new();
    client.open("rules.sheet", RULES);
    let ask = |method, params| client.ask(method, "rules.sheet", (2, 45), params).result.unwrap();
    assert_eq!(ask("definition", json!({})), json!([{"uri": client.uri("game.sheet"), "range": range(1, 7, 16)}]));
    let uses = ask("references", json!({"context": {"includeDeclaration": false}}));
    assert_eq!([&uses[0]["range"], &uses[1]["range"], &uses[2]], [&range(2, 16, 25), &range(2, 41, 50), &Value::Null]);
    assert!(ask("hover", json!({}))["contents"]["value"].as_str().unwrap().contains("Values: speed"));
    assert_eq!(ask("prepareRename", json!({}))["placeholder"], "🦊 Лиса");
    let changes = &ask("rename", json!({"newName": "Fox"}))["changes"];
    assert_eq!(changes[client.uri("game.sheet").as_str()], json!([{"range": range(1, 7, 16), "newText": "\"Fox\""}]));
    assert_eq!(changes[client.uri("rules.sheet").as_str()].as_array().unwrap().len(), 2);
}

#[test]
fn completion_replaces_what_was_typed_with_a_snippet() {
    let client = Client::new();
    client.open("rules.sheet", "+ always\n    - start fast");
    let items = client.ask("completion", "rules.sheet", (1, 16), json!({})).result.unwrap()["items"].clone();
    assert_eq!(items[0]["textEdit"]["range"], range(1, 6, 16));
    assert!(items[0]["textEdit"]["newText"].as_str().unwrap().starts_with("start fastloop(\"${1:"), "{items}");
}

#[test]
fn a_file_is_outlined_coloured_and_formatted() {
    let client = Client::new();
    client.open("rules.sheet", "// Run\n+ALWAYS\n-destroy \"🦊 Лиса\" // ∞\n");
    let ask = |method, params| client.ask(method, "rules.sheet", (0, 0), params).result.unwrap();
    assert_eq!(ask("documentSymbol", json!({}))[0]["name"], "Run");
    let tokens = ask("semanticTokens/full", json!({}))["data"].as_array().unwrap().clone();
    assert_eq!(json!(tokens[tokens.len() - 10..]), json!([0, 8, 9, 3, 0, 0, 10, 4, 9, 0]));
    let edits = ask("formatting", json!({"options": {"tabSize": 4, "insertSpaces": true}}));
    assert_eq!(edits[0]["newText"], "// Run\n+ always\n    - destroy \"🦊 Лиса\" // ∞\n");
    assert_eq!(edits[0]["range"]["end"], json!({"line": 3, "character": 0}));
}

#[test]
fn a_question_that_cannot_be_answered_does_not_stop_the_server() {
    let client = Client::new();
    client.open("rules.sheet", RULES);
    assert!(client.request("textDocument/hover", json!({"nonsense": 1})).error.is_some());
    assert!(client.request("textDocument/nonsense", json!({})).error.is_some());
    assert!(client.ask("rename", "rules.sheet", (0, 0), json!({"newName": "x"})).error.is_some());
    assert_eq!(client.ask("hover", "rules.sheet", (u32::MAX, u32::MAX), json!({})).result, Some(Value::Null));
    assert_eq!(client.ask("hover", "unopened.sheet", (0, 0), json!({})).result, Some(Value::Null));
}

const USES_LIVES: &str = "include \"part.sheet\"\n+ always\n    - add 1 to lives\n";

/// The range that a rename of `lives` edits in a file.
fn renamed_in(client: &Client, name: &str) -> Value {
    let renamed = client.ask("rename", "game.sheet", (2, 16), json!({"newName": "hearts"}));
    renamed.result.unwrap()["changes"][client.uri(name).as_str()][0]["range"].clone()
}

#[test]
fn a_closed_file_is_renamed_as_it_is_now() {
    let client = Client::new();
    client.write("part.sheet", "global lives = 0\n");
    client.open("game.sheet", USES_LIVES);
    assert_eq!(renamed_in(&client, "part.sheet"), range(0, 7, 12));
    client.write("part.sheet", "// Changed unannounced\nglobal  lives = 0\n");
    let declared = client.ask("definition", "game.sheet", (2, 16), json!({})).result.unwrap();
    assert_eq!(declared[0]["range"], range(1, 8, 13));
    client.write("part.sheet", "global   lives = 0\n");
    assert_eq!(renamed_in(&client, "part.sheet"), range(0, 9, 14));
}

#[test]
fn a_byte_order_mark_is_a_column_only_if_the_client_sent_it() {
    let (client, part) = (Client::new(), "\u{FEFF}global lives = 0\n");
    client.write("part.sheet", part);
    client.write("a.replay", "\u{FEFF}expect lives = 0\r\nplay \"game.sheet\"\r\n");
    client.write("b.replay", "play \"game.sheet\"\n\u{FEFF}expect lives = 0\n");
    client.open("game.sheet", USES_LIVES);
    assert_eq!(renamed_in(&client, "part.sheet"), range(0, 7, 12));
    assert_eq!(renamed_in(&client, "a.replay"), range(0, 7, 12));
    assert_eq!(renamed_in(&client, "b.replay"), range(1, 8, 13));
    let document = json!({"uri": client.uri("part.sheet"), "languageId": "sheet", "version": 1, "text": part});
    client.tell("textDocument/didOpen", json!({"textDocument": document}));
    assert_eq!(renamed_in(&client, "part.sheet"), range(0, 8, 13));
}

#[test]
fn a_rename_that_cannot_reach_everything_says_so_and_asks() {
    let edits = json!({"documentChanges": true, "changeAnnotationSupport": {}});
    let client = Client::able_to(json!({"workspace": {"workspaceEdit": edits}}));
    client.open("game.sheet", "saved global best\n");
    let params = json!({"textDocument": {"uri": client.uri("game.sheet")}, "position": {"line": 0, "character": 14}, "newName": "top"});
    client.connection.sender.send(Request::new(2.into(), "textDocument/rename".into(), params).into()).unwrap();
    let Some(Message::Notification(shown)) = client.messages().next() else { panic!("nothing was shown") };
    assert_eq!(shown.method, "window/showMessage");
    assert!(shown.params["message"].as_str().unwrap().contains("starts afresh"), "{shown:?}");
    let Some(Message::Response(Response { result: Some(edit), .. })) = client.messages().next() else {
        panic!("no edit")
    };
    assert_eq!(edit["documentChanges"][0]["textDocument"]["version"], 1);
    let annotation = edit["documentChanges"][0]["edits"][0]["annotationId"].as_str().unwrap();
    assert_eq!(edit["changeAnnotations"][annotation]["needsConfirmation"], true);
}

#[test]
fn formatting_a_part_keeps_what_its_game_means() {
    let client = Client::new();
    client.write("main.sheet", "extend object \"A\"\nvalue X\nend object\ninclude \"part.sheet\"");
    let part = "object \"A\" 4 x 4\nend object\n+ X(\"A\")>Y(\"A\")\n";
    assert_eq!(client.open("part.sheet", part), json!([]));
    let edits =
        client.ask("formatting", "part.sheet", (0, 0), json!({"options": {"tabSize": 4, "insertSpaces": true}}));
    assert_eq!(edits.result.unwrap()[0]["newText"], part.replace(">Y", " > Y position"));
}

#[test]
fn the_server_asks_to_hear_of_changes_to_files() {
    let client = Client::able_to(json!({"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": true}}}));
    let Some(Message::Request(request)) = client.messages().next() else { panic!("nothing was asked") };
    let registration = &request.params["registrations"][0];
    assert_eq!(registration["method"], "workspace/didChangeWatchedFiles");
    assert_eq!(registration["registerOptions"]["watchers"][0]["globPattern"], "**/*.sheet");
    client.connection.sender.send(Response::new_ok(request.id, ()).into()).unwrap();

    assert_eq!(client.open("game.sheet", USES_LIVES)[0]["code"], "unreadable-file");
    client.write("part.sheet", "global lives");
    client.tell("workspace/didChangeWatchedFiles", json!({"changes": [{"uri": client.uri("part.sheet"), "type": 1}]}));
    assert_eq!(client.problems("game.sheet"), json!([]));
}

#[test]
fn the_server_ends_as_the_protocol_says() {
    let client = Client::new();
    assert_eq!(client.request("shutdown", Value::Null).result, Some(Value::Null));
    for _ in 0..2 {
        let refusal = client.ask("hover", "game.sheet", (0, 0), json!({})).error.unwrap();
        assert_eq!(refusal.code, lsp_server::ErrorCode::InvalidRequest as i32);
    }
    client.tell("exit", Value::Null);
    assert_eq!(client.server.join().unwrap(), Ending::Orderly);

    let client = Client::new();
    client.tell("exit", Value::Null);
    assert_eq!(client.server.join().unwrap(), Ending::Abrupt);
}

#[test]
fn a_phrase_is_reworded_from_a_use() {
    let client = Client::new();
    client.open("game.sheet", "condition all is well\n+ always\nend condition\n+ all is well\n- do nothing\n");
    let prepared = client.ask("prepareRename", "game.sheet", (3, 4), json!({})).result.unwrap();
    assert_eq!(prepared["placeholder"], "all is well");
    let renamed = client.ask("rename", "game.sheet", (3, 4), json!({"newName": "it is won"})).result.unwrap();
    let edits = [range(0, 10, 21), range(3, 2, 13)].map(|range| json!({"range": range, "newText": "it is won"}));
    assert_eq!(renamed["changes"][client.uri("game.sheet").as_str()], json!(edits));
}
