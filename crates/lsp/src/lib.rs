//! Internal to fastloop: the language server.
//!
//! It only carries questions and answers. What it knows of a sheet comes from `fastloop-analysis`, as the
//! editor's knowledge does.

mod answers;
mod positions;
mod tokens;
mod workspace;

use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
use lsp_types::notification::{self as told, Notification as _};
use lsp_types::request::{self as asked, Request as _};
use lsp_types::{CompletionOptions, InitializeParams, OneOf, RenameOptions, ServerCapabilities, TextDocumentSyncKind};
use workspace::Workspace;

pub type Trouble = Box<dyn std::error::Error + Send + Sync>;

/// Serves on standard input and output until the client says to stop.
pub fn serve_standard_streams() -> Result<(), Trouble> {
    let (connection, threads) = Connection::stdio();
    serve(connection)?;
    Ok(threads.join()?)
}

pub fn serve(connection: Connection) -> Result<(), Trouble> {
    let client: InitializeParams = serde_json::from_value(connection.initialize(serde_json::to_value(abilities())?)?)?;
    let completion = client.capabilities.text_document.and_then(|it| it.completion?.completion_item);
    let mut workspace = Workspace::new(completion.and_then(|item| item.snippet_support).unwrap_or(false));
    for message in &connection.receiver {
        match message {
            Message::Request(request) if connection.handle_shutdown(&request)? => break,
            Message::Request(request) => connection.sender.send(answer(&mut workspace, request).into())?,
            Message::Notification(notification) if notification.method == told::Exit::METHOD => break,
            Message::Notification(notification) => hear(&mut workspace, notification),
            Message::Response(_) => {}
        }
        // While keys arrive faster than the game compiles, only the last text is checked.
        if connection.receiver.is_empty() {
            for problems in workspace.changed_problems() {
                connection.sender.send(Notification::new(told::PublishDiagnostics::METHOD.into(), problems).into())?;
            }
        }
    }
    Ok(())
}

fn abilities() -> ServerCapabilities {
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

fn hear(workspace: &mut Workspace, notification: Notification) {
    fn read<N: told::Notification>(notification: &Notification) -> Option<N::Params> {
        (notification.method == N::METHOD).then(|| serde_json::from_value(notification.params.clone()).ok())?
    }
    if let Some(opened) = read::<told::DidOpenTextDocument>(&notification) {
        workspace.set_text(opened.text_document.uri, Some(opened.text_document.text));
    } else if let Some(mut changed) = read::<told::DidChangeTextDocument>(&notification) {
        if let Some(whole) = changed.content_changes.pop() {
            workspace.set_text(changed.text_document.uri, Some(whole.text));
        }
    } else if let Some(closed) = read::<told::DidCloseTextDocument>(&notification) {
        workspace.set_text(closed.text_document.uri, None);
    } else if [told::DidSaveTextDocument::METHOD, told::DidChangeWatchedFiles::METHOD].contains(&&*notification.method)
    {
        workspace.forget_games();
    }
}

fn answer(workspace: &mut Workspace, request: Request) -> Response {
    fn reply<R: asked::Request>(
        request: Request,
        handle: impl FnOnce(R::Params) -> Result<R::Result, String>,
    ) -> Response {
        match serde_json::from_value(request.params).map(handle) {
            Ok(Ok(result)) => Response::new_ok(request.id, result),
            Ok(Err(refusal)) => Response::new_err(request.id, ErrorCode::RequestFailed as i32, refusal),
            Err(error) => Response::new_err(request.id, ErrorCode::InvalidParams as i32, error.to_string()),
        }
    }
    use asked::{
        Completion, DocumentSymbolRequest, Formatting, GotoDefinition, HoverRequest, PrepareRenameRequest, References,
        Rename, SemanticTokensFullRequest,
    };
    match &*request.method {
        Completion::METHOD => reply::<Completion>(request, |it| Ok(workspace.complete(&it.text_document_position))),
        HoverRequest::METHOD => {
            reply::<HoverRequest>(request, |it| Ok(workspace.hover(&it.text_document_position_params)))
        }
        GotoDefinition::METHOD => {
            reply::<GotoDefinition>(request, |it| Ok(workspace.definition(&it.text_document_position_params)))
        }
        References::METHOD => reply::<References>(request, |it| {
            Ok(workspace.references(&it.text_document_position, it.context.include_declaration))
        }),
        PrepareRenameRequest::METHOD => reply::<PrepareRenameRequest>(request, |it| Ok(workspace.name_at(&it))),
        Rename::METHOD => {
            reply::<Rename>(request, |it| workspace.rename(&it.text_document_position, &it.new_name).map(Some))
        }
        DocumentSymbolRequest::METHOD => {
            reply::<DocumentSymbolRequest>(request, |it| Ok(workspace.outline(&it.text_document.uri)))
        }
        Formatting::METHOD => reply::<Formatting>(request, |it| Ok(workspace.format(&it.text_document.uri))),
        SemanticTokensFullRequest::METHOD => reply::<SemanticTokensFullRequest>(request, |it| {
            Ok(workspace.text(&it.text_document.uri).map(|text| tokens::of(text).into()))
        }),
        other => Response::new_err(request.id.clone(), ErrorCode::MethodNotFound as i32, format!("no {other} here")),
    }
}
