//! What the server and its client tell each other that they can do.

use crate::tokens;
use lsp_types::notification::{DidChangeWatchedFiles, Notification};
use lsp_types::{
    CompletionOptions, InitializeParams, OneOf, Registration, RegistrationParams, RenameOptions, ServerCapabilities,
    TextDocumentSyncKind,
};
use serde_json::json;
use std::path::PathBuf;

/// The files that a game's errors can depend on.
const WATCHED: [&str; 3] = [
    "**/*.sheet",
    "**/*.replay",
    "**/*.{tmx,tsx,tx,tmj,tsj,tj,json,tiled-project,png,jpg,jpeg,gif,bmp,webp,ase,aseprite,wav,ogg,mp3,flac}",
];

pub struct Client {
    pub takes_snippets: bool,
    pub watches_files: bool,
    /// It refuses an edit that was made for an older text.
    pub checks_versions: bool,
    /// It can ask the user before it applies an edit.
    pub confirms_edits: bool,
    pub folders: Vec<PathBuf>,
}

impl Client {
    pub fn new(said: InitializeParams) -> Client {
        let completion = said.capabilities.text_document.and_then(|document| document.completion?.completion_item);
        let workspace = said.capabilities.workspace.unwrap_or_default();
        let edits = workspace.workspace_edit.unwrap_or_default();
        #[allow(deprecated, reason = "some clients name their folder only in this way")]
        let uris = match said.workspace_folders {
            Some(folders) => folders.into_iter().map(|folder| folder.uri).collect(),
            None => Vec::from_iter(said.root_uri),
        };
        Client {
            takes_snippets: completion.is_some_and(|item| item.snippet_support == Some(true)),
            watches_files: workspace.did_change_watched_files.is_some_and(|it| it.dynamic_registration == Some(true)),
            checks_versions: edits.document_changes == Some(true),
            confirms_edits: edits.change_annotation_support.is_some(),
            folders: uris.iter().filter_map(|uri| uri.to_file_path().ok()).collect(),
        }
    }
}

pub fn of_server() -> ServerCapabilities {
    let triggers = ["\"", "(", " "].map(String::from).into();
    ServerCapabilities {
        text_document_sync: Some(TextDocumentSyncKind::FULL.into()),
        completion_provider: Some(CompletionOptions { trigger_characters: Some(triggers), ..Default::default() }),
        hover_provider: Some(true.into()),
        definition_provider: Some(OneOf::Left(true)),
        references_provider: Some(OneOf::Left(true)),
        rename_provider: Some(OneOf::Right(RenameOptions {
            prepare_provider: Some(true),
            work_done_progress_options: Default::default(),
        })),
        document_symbol_provider: Some(OneOf::Left(true)),
        document_formatting_provider: Some(OneOf::Left(true)),
        semantic_tokens_provider: Some(tokens::options().into()),
        ..Default::default()
    }
}

pub fn file_watching() -> RegistrationParams {
    let registration = Registration {
        id: "files".into(),
        method: DidChangeWatchedFiles::METHOD.into(),
        register_options: Some(json!({ "watchers": WATCHED.map(|glob| json!({ "globPattern": glob })) })),
    };
    RegistrationParams { registrations: vec![registration] }
}
