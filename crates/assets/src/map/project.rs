//! The default properties of classes, which Tiled keeps in its project and leaves out of maps.

use super::part::{Part, read_file};
use super::{FILE_BYTES, Properties, properties};
use crate::cache::Fingerprint;
use crate::loader::Asset;
use crate::pixels::Room;
use crate::refusal::Flaw;
use crate::{Loader, Refusal};
use fastloop_host::relative_to;
use rustc_hash::FxHashMap;
use std::path::Path;
use std::sync::Arc;

/// How many folders above a map's own are searched for its project.
const FOLDERS_ABOVE: usize = 3;

/// A `.tiled-project`, or the file of object types that one named before Tiled 1.9.
pub(super) struct Project {
    pub classes: FxHashMap<String, Properties>,
    folders: Vec<String>,
    object_types: Option<String>,
}

impl Asset for Project {
    const FILE_BYTES: u64 = FILE_BYTES;
    const VERB: &str = "read";

    fn decode(bytes: Vec<u8>, _: Fingerprint, _: Room) -> Result<Project, Flaw> {
        read_file(&bytes, Project::read)
    }

    fn bytes(&self, file_length: usize) -> usize {
        4 * file_length
    }
}

impl Project {
    fn read(root: Part<'_>) -> Result<Project, Flaw> {
        let (classes, members, value) = match root {
            Part::Xml(_) => (root.children("objecttype", ""), "", "default"),
            Part::Json(serde_json::Value::Array(types)) => {
                (types.iter().map(Part::Json).collect(), "properties", "value")
            }
            Part::Json(_) => (root.children("", "propertyTypes"), "members", "value"),
        };
        let object_types = root.text("objectTypesFile").map(str::to_owned);
        let mut project = Project { classes: FxHashMap::default(), folders: Vec::new(), object_types };
        for class in classes {
            let defaults = properties::listed(&class.children("property", members), value)?;
            project.classes.insert(class.owned_text("name"), defaults);
        }
        for folder in root.children("", "folders") {
            if let Part::Json(serde_json::Value::String(folder)) = folder {
                project.folders.push(folder.clone());
            }
        }
        Ok(project)
    }
}

/// The files that give the classes of the map at `path`. Its project stands beside it, or above it and lists its folder.
pub(super) fn find(loader: &mut Loader<'_>, path: &Path) -> Result<Vec<Arc<Project>>, Refusal> {
    let files = loader.files();
    let map = files.identity(path);
    for (height, folder) in map.ancestors().skip(1).take(FOLDERS_ABOVE + 1).enumerate() {
        // A folder that may not be listed holds no project that Tiled could have used.
        for path in files.list(folder).unwrap_or_default() {
            if path.extension().is_none_or(|end| end != "tiled-project") {
                continue;
            }
            let project: Arc<Project> = loader.load(&path)?;
            let holds_map = |folder: &String| map.starts_with(files.identity(&relative_to(&path, folder, files)));
            if height > 0 && !project.folders.iter().any(holds_map) {
                continue;
            }
            let mut found = vec![project.clone()];
            if let Some(types) = &project.object_types {
                found.push(loader.load(&relative_to(&path, types, files))?);
            }
            return Ok(found);
        }
    }
    Ok(Vec::new())
}
