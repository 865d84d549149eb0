//! Save As gives a copy that works.

use fastloop_document::{Contents, Origin, Project};
use fastloop_host::Memory;
use std::sync::Arc;

const MAP: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" width="1" height="1" tilewidth="2" tileheight="1">
 <tileset firstgid="1" source="../tiles/set.tsx"/>
 <layer id="1" name="ground" width="1" height="1"><data encoding="csv">1</data></layer>
</map>"#;
const TILESET: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="set" tilewidth="2" tileheight="1" tilecount="1" columns="1">
 <image source="../art/two.png" width="2" height="1"/>
</tileset>"#;

#[test]
fn a_map_still_finds_the_files_outside_the_games_folder() {
    let mut picture = std::io::Cursor::new(Vec::new());
    image::RgbaImage::from_pixel(2, 1, [255; 4].into()).write_to(&mut picture, image::ImageFormat::Png).unwrap();
    let host = Arc::new(Memory::default());
    host.put("/work/game/game.sheet", "level \"L\"\n    map \"m.tmx\"\nend level\n");
    host.put("/work/game/m.tmx", MAP);
    host.put("/work/tiles/set.tsx", TILESET);
    host.put("/work/art/two.png", picture.into_inner());
    let mut project = Project::open(host.clone(), Origin::Disk("/work/game".into())).unwrap();
    assert_eq!(project.compiled().diagnostics, []);

    project.save_as("/far/away/game.sheet".as_ref(), &Contents::Absent).unwrap();
    host.delete("/work");
    host.rename("/far/away", "/sent");
    let copy = Project::open(host, Origin::Disk("/sent".into())).unwrap();
    assert_eq!(copy.compiled().diagnostics, []);
    assert_eq!(copy.compiled().assets.len(), 3);
}
