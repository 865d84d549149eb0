//! The two answers that change a user's text. Both are worked out from the files as they are at this moment.

use crate::abilities::Client;
use crate::answers::place;
use crate::documents::{Documents, Known};
use crate::positions::Positions;
use fastloop_analysis::{Analysis, Overlay, Workspace};
use fastloop_session::Problem;
use fastloop_syntax::Sources;
use lsp_types::{
    AnnotatedTextEdit, ChangeAnnotation, DocumentChanges, OneOf, OptionalVersionedTextDocumentIdentifier, RenameParams,
    TextDocumentEdit, TextEdit, Url, WorkspaceEdit,
};

const CAUTION: &str = "caution";

fn workspace<'a>(files: &'a Overlay<'_>, documents: &Documents<'_>, client: &Client) -> Workspace<'a> {
    Workspace::new(files).also_searching(documents.paths()).also_searching(client.folders.iter().cloned())
}

pub fn format(documents: &Documents<'_>, client: &Client, uri: &Url) -> Result<Option<Vec<TextEdit>>, String> {
    let Some(document) = documents.get(uri) else { return Ok(None) };
    let formatted = workspace(&documents.files(), documents, client).format(&document.path);
    let Some(new) = formatted.map_err(|problem| problem.summary())? else { return Ok(Some(Vec::new())) };
    let mut sources = Sources::default();
    sources.add(&document.path, document.text.clone());
    let all = Positions::in_open(sources.main()).range(0..document.text.len());
    Ok(Some(vec![TextEdit::new(all, new)]))
}

/// What the rename could not reach goes into `cautions`.
pub fn rename(
    documents: &mut Documents<'_>,
    client: &Client,
    asked: &RenameParams,
    cautions: &mut Vec<String>,
) -> Result<WorkspaceEdit, String> {
    documents.look_again();
    let no_name = "Put the cursor on a name or a phrase that the game declares.";
    let (game, file, offset) = place(documents, &asked.text_document_position).ok_or(no_name)?;
    let files = documents.files();
    let workspace = workspace(&files, documents, client);
    let analysis = Analysis::of(&game);
    let planned = match analysis.symbol_at(file, offset) {
        Some((_, symbol)) => workspace.rename(&game, symbol, &asked.new_name),
        None => workspace.reword(&game, analysis.phrase_at(file, offset).ok_or(no_name)?.1, &asked.new_name),
    };
    let rename = planned.map_err(|problem| problem.summary())?;

    let mut changes = Vec::new();
    for file in &rename.files {
        let no_address = || format!("{} cannot be reached, so nothing is renamed.", file.source.path.display());
        let known = documents.known(&file.source).ok_or_else(no_address)?;
        let edits =
            file.edits.iter().map(|edit| TextEdit::new(known.positions.range(edit.range.clone()), edit.text.clone()));
        let edits = Vec::from_iter(edits);
        changes.push((known, edits));
    }
    cautions.extend(rename.cautions.iter().map(Problem::summary));
    if !client.checks_versions {
        return Ok(WorkspaceEdit::new(changes.into_iter().map(|(known, edits)| (known.uri, edits)).collect()));
    }
    let must_confirm = client.confirms_edits && !cautions.is_empty();
    let annotation = ChangeAnnotation {
        label: "This rename may change the game".into(),
        needs_confirmation: Some(true),
        description: Some(cautions.join("\n")),
    };
    let versioned = changes.into_iter().map(|(known, edits)| versioned(known, edits, must_confirm));
    Ok(WorkspaceEdit {
        changes: None,
        document_changes: Some(DocumentChanges::Edits(versioned.collect())),
        change_annotations: must_confirm.then(|| [(CAUTION.into(), annotation)].into()),
    })
}

fn versioned(known: Known<'_>, edits: Vec<TextEdit>, must_confirm: bool) -> TextDocumentEdit {
    let annotated = |text_edit| {
        if must_confirm {
            OneOf::Right(AnnotatedTextEdit { text_edit, annotation_id: CAUTION.into() })
        } else {
            OneOf::Left(text_edit)
        }
    };
    TextDocumentEdit {
        text_document: OptionalVersionedTextDocumentIdentifier { uri: known.uri, version: known.version },
        edits: edits.into_iter().map(annotated).collect(),
    }
}
