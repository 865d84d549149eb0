//! The life of the server, and which message goes where.

use crate::abilities::{self, Client};
use crate::documents::Documents;
use crate::problems::Published;
use crate::{Trouble, answers, editing, tokens};
use fastloop_host::Files;
use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
use lsp_types::notification::{self as told, Notification as _};
use lsp_types::request::{self as asked, Request as _};
use lsp_types::{MessageType, ShowMessageParams};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Orderly,
    /// `exit` came with no `shutdown` before it, for which the protocol wants the status 1.
    Abrupt,
}

struct Server<'a> {
    client: Client,
    documents: Documents<'a>,
    published: Published,
    /// For the user, to be sent before the next response.
    cautions: Vec<String>,
    is_shut_down: bool,
}

pub fn serve(connection: Connection, files: &dyn Files) -> Result<Ending, Trouble> {
    let said = connection.initialize(serde_json::to_value(abilities::of_server())?)?;
    let mut server = Server {
        client: Client::new(serde_json::from_value(said)?),
        documents: Documents::new(files),
        published: Published::default(),
        cautions: Vec::new(),
        is_shut_down: false,
    };
    let send = |message: Message| connection.sender.send(message);
    if server.client.watches_files {
        send(Request::new(0.into(), asked::RegisterCapability::METHOD.into(), abilities::file_watching()).into())?;
    }
    while let Ok(first) = connection.receiver.recv() {
        // While keys arrive faster than the game compiles, only the last text is checked.
        for message in std::iter::once(first).chain(connection.receiver.try_iter()) {
            match message {
                Message::Notification(notification) if notification.method == told::Exit::METHOD => {
                    return Ok(if server.is_shut_down { Ending::Orderly } else { Ending::Abrupt });
                }
                Message::Notification(notification) => server.hear(notification),
                Message::Request(request) => {
                    let response = server.answer(request);
                    for message in server.cautions.drain(..) {
                        send(tell::<told::ShowMessage>(ShowMessageParams { typ: MessageType::WARNING, message }))?;
                    }
                    send(response.into())?;
                }
                Message::Response(_) => {}
            }
        }
        if !server.is_shut_down {
            for problems in server.published.update(&mut server.documents) {
                send(tell::<told::PublishDiagnostics>(problems))?;
            }
        }
    }
    Ok(Ending::Orderly)
}

impl Server<'_> {
    fn hear(&mut self, notification: Notification) {
        match notification.method.as_str() {
            told::DidOpenTextDocument::METHOD
                if let Some(opened) = read::<told::DidOpenTextDocument>(&notification) =>
            {
                let document = opened.text_document;
                self.documents.open(document.uri, document.version, document.text);
            }
            told::DidChangeTextDocument::METHOD
                if let Some(mut changed) = read::<told::DidChangeTextDocument>(&notification)
                    && let Some(whole) = changed.content_changes.pop() =>
            {
                self.documents.change(changed.text_document.uri, changed.text_document.version, whole.text);
            }
            told::DidCloseTextDocument::METHOD
                if let Some(closed) = read::<told::DidCloseTextDocument>(&notification) =>
            {
                self.documents.close(&closed.text_document.uri);
            }
            told::DidSaveTextDocument::METHOD | told::DidChangeWatchedFiles::METHOD => self.documents.look_again(),
            _ => {}
        }
    }

    fn answer(&mut self, request: Request) -> Response {
        if self.is_shut_down {
            return Response::new_err(request.id, ErrorCode::InvalidRequest as i32, "the server has shut down".into());
        }
        let Server { client, documents, cautions, .. } = self;
        documents.notice_changes_on_disk();
        match request.method.as_str() {
            asked::Shutdown::METHOD => {
                self.is_shut_down = true;
                Response::new_ok(request.id, ())
            }
            asked::Completion::METHOD => reply::<asked::Completion>(request, |it| {
                Ok(answers::complete(documents, &it.text_document_position, client.takes_snippets))
            }),
            asked::HoverRequest::METHOD => reply::<asked::HoverRequest>(request, |it| {
                Ok(answers::hover(documents, &it.text_document_position_params))
            }),
            asked::GotoDefinition::METHOD => reply::<asked::GotoDefinition>(request, |it| {
                Ok(answers::definition(documents, &it.text_document_position_params))
            }),
            asked::References::METHOD => reply::<asked::References>(request, |it| {
                Ok(answers::references(documents, &it.text_document_position, it.context.include_declaration))
            }),
            asked::DocumentSymbolRequest::METHOD => reply::<asked::DocumentSymbolRequest>(request, |it| {
                Ok(answers::outline(documents, &it.text_document.uri))
            }),
            asked::SemanticTokensFullRequest::METHOD => reply::<asked::SemanticTokensFullRequest>(request, |it| {
                let own = documents
                    .game(&it.text_document.uri)
                    .map(|(game, _)| game.symbols.phrases.clone())
                    .unwrap_or_default();
                Ok(documents.get(&it.text_document.uri).map(|document| tokens::of(&document.text, &own).into()))
            }),
            asked::PrepareRenameRequest::METHOD => {
                reply::<asked::PrepareRenameRequest>(request, |it| Ok(answers::name_at(documents, &it)))
            }
            asked::Rename::METHOD => {
                reply::<asked::Rename>(request, |it| editing::rename(documents, client, &it, cautions).map(Some))
            }
            asked::Formatting::METHOD => {
                reply::<asked::Formatting>(request, |it| editing::format(documents, client, &it.text_document.uri))
            }
            other => {
                Response::new_err(request.id.clone(), ErrorCode::MethodNotFound as i32, format!("no {other} here"))
            }
        }
    }
}

fn tell<N: told::Notification>(params: N::Params) -> Message {
    Notification::new(N::METHOD.into(), params).into()
}

fn read<N: told::Notification>(notification: &Notification) -> Option<N::Params> {
    serde::Deserialize::deserialize(&notification.params).ok()
}

/// The error of `handle` is a refusal for the user to read.
fn reply<R: asked::Request>(request: Request, handle: impl FnOnce(R::Params) -> Result<R::Result, String>) -> Response {
    match serde_json::from_value(request.params).map(handle) {
        Ok(Ok(result)) => Response::new_ok(request.id, result),
        Ok(Err(refusal)) => Response::new_err(request.id, ErrorCode::RequestFailed as i32, refusal),
        Err(error) => Response::new_err(request.id, ErrorCode::InvalidParams as i32, error.to_string()),
    }
}
