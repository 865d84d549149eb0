//! Pictures, animations and painting, as edits of the text and of files.

use fastloop_assets::Pixels;
use fastloop_document::assets::{assets_of, bring, relink};
use fastloop_document::gestures::Change;
use fastloop_document::gestures::canvas::{Canvas, png_of};
use fastloop_document::gestures::design::{Design, Owner};
use fastloop_document::gestures::sprite::{
    Mark, MarkKind, NewClip, Outline, Scope, Sprite, Target, add_clips, clips_of_files, name_for_thing,
};
use fastloop_document::{Contents, Drafts, Library, Origin, Project};
use fastloop_host::{Host, Memory};
use fastloop_program::{Axis, Point, Rect, Size};
use fastloop_syntax::{Block, FileId};
use fastrand::Rng;
use std::path::{Path, PathBuf};
use std::sync::Arc;

const RED: u32 = 0xffff_0000;

/// Figures side by side, each with a clear border and a shade of its own.
fn strip(frames: i32, side: i32, shade: u32) -> Vec<u8> {
    png_of(&Pixels::from_fn(Size::new(frames * side, side), |x, y| {
        let is_inside = (2..side - 2).contains(&(x % side)) && y >= 1;
        if is_inside { 0xff00_0000 + shade + (x / side) as u32 } else { 0 }
    }))
}

fn open(sheet: &str) -> (Arc<Memory>, Project) {
    let host = Arc::new(Memory::default());
    host.put("/game/game.sheet", sheet);
    host.put("/game/run.png", strip(4, 8, 16));
    host.put("/game/big.png", strip(1, 12, 32));
    (host.clone(), Project::open(host, Origin::Disk("/game".into())).unwrap())
}

fn make(project: &mut Project, change: Change) {
    project.apply(change, None).unwrap();
    project.settle();
}

fn on_sprite<T>(project: &Project, act: impl FnOnce(&Sprite<'_>) -> T) -> T {
    let design = Design::new(project.compiled());
    act(&Sprite::of(project, &design, &Owner::Thing("Hero".into())).expect("its look has no error"))
}

fn change(project: &mut Project, gesture: impl FnOnce(&Sprite<'_>) -> Change) {
    let change = on_sprite(project, gesture);
    make(project, change);
}

fn dot(project: &mut Project, at: Option<(usize, usize)>, pixel: (i32, i32)) {
    change(project, |sprite| {
        let mut canvas = Canvas::of(&sprite.still(at).unwrap().pixels);
        canvas.line(pixel.into(), pixel.into(), 1, RED);
        sprite.paint(at, canvas.pixels())
    });
}

fn reds(project: &Project, at: Option<(usize, usize)>) -> usize {
    on_sprite(project, |sprite| sprite.still(at).unwrap().pixels.cells.iter().filter(|&&it| it == RED).count())
}

fn text(project: &Project) -> &str {
    project.text(FileId::MAIN)
}

fn bytes(host: &Memory, path: &str) -> Option<Vec<u8>> {
    host.files().read(Path::new(path), u64::MAX).ok()
}

fn new_object(project: &mut Project, sources: &[PathBuf]) {
    let target = Target::NewThing(Block::Object, name_for_thing(project, sources));
    let (clips, files) = clips_of_files(project, sources, &target).unwrap();
    let change = add_clips(project, &target, clips, files).unwrap();
    make(project, change);
}

#[test]
fn loose_files_become_named_animations_in_a_game_with_no_folder_and_are_saved_with_it() {
    let host = Arc::new(Memory::default());
    let names = ["hero_run_1", "hero_run_2", "heroJump (8x8)", "hero_idle"];
    let sources = names.map(|name| PathBuf::from(format!("/downloads/{name}.png")));
    for (shade, source) in sources.iter().enumerate() {
        host.put(source, strip(if shade == 2 { 3 } else { 1 }, 8, 16 * shade as u32));
    }
    let mut project = Project::open(host.clone(), Origin::New).unwrap();
    new_object(&mut project, &sources);
    let lines = r#"object "Hero"
    animation "Idle"
        frame "art/hero_idle.png"
    animation "Run"
        frame "art/hero_run_1.png"
        frame "art/hero_run_2.png"
    animation "Jump" from "art/heroJump (8x8).png" cell 8 x 8 frames 1 to 3 once
    mask 4 x 7 at 2, 1
    hot spot 4, 4
end object
"#;
    assert!(text(&project).contains(lines), "{}", text(&project));
    assert_eq!(project.compiled().diagnostics, []);
    project.save_as(Path::new("/mine/game.sheet"), &Contents::Absent).unwrap();
    assert_eq!(bytes(&host, "/mine/art/hero_run_2.png"), bytes(&host, "/downloads/hero_run_2.png"));
    assert!(!project.has_unsaved_changes() && project.compiled().diagnostics.is_empty());
}

#[test]
fn what_a_thing_does_names_its_only_animation_and_not_the_thing() {
    let (host, mut project) = open("");
    let sources = ["bat_fly_1", "bat_fly_2"].map(|name| PathBuf::from(format!("/pack/{name}.png")));
    for (shade, source) in sources.iter().enumerate() {
        host.put(source, strip(1, 8, shade as u32));
    }
    new_object(&mut project, &sources);
    assert!(text(&project).contains("object \"Bat\"\n    animation \"Fly\"\n"), "{}", text(&project));
    assert_eq!(name_for_thing(&project, &["/pack/fly.png".into()]), "Fly");
}

#[test]
fn a_copy_goes_over_no_other_file_and_is_not_made_twice() {
    let (host, mut project) = open("");
    host.put("/game/art/a.png", strip(1, 8, 1));
    host.put("/pack/same/a.png", strip(1, 8, 1));
    host.put("/pack/bat/a.png", strip(1, 8, 2));
    host.put("/pack/bat/broken.png", "no picture");
    let brought =
        bring(&project, &["/pack/same/a.png".into(), "/pack/bat/a.png".into(), "/game/run.png".into()]).unwrap();
    assert_eq!(brought.paths, ["/game/art/a.png", "/game/art/bat-a.png", "/game/run.png"].map(PathBuf::from));
    make(&mut project, Change { files: brought.files, ..Change::default() });
    assert_eq!(bytes(&host, "/game/art/a.png"), Some(strip(1, 8, 1)));
    assert_eq!(bytes(&host, "/game/art/bat-a.png"), Some(strip(1, 8, 2)));
    assert!(bring(&project, &["/pack/bat/broken.png".into()]).err().unwrap().contains("is not a PNG"));
}

#[test]
fn a_map_is_copied_with_its_pictures_in_their_places() {
    let (host, mut project) = open("level \"L\"\nend level\n");
    let map = r#"<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
        <tileset firstgid="1" name="t" tilewidth="8" tileheight="8"><image source="../tiles/t.png"/></tileset>
        <layer name="a" width="1" height="1"><data encoding="csv">1</data></layer></map>"#;
    host.put("/pack/levels/one.tmx", map);
    host.put("/pack/tiles/t.png", strip(1, 8, 1));
    let brought = bring(&project, &["/pack/levels/one.tmx".into()]).unwrap();
    assert_eq!(brought.paths, [PathBuf::from("/game/maps/levels/one.tmx")]);
    make(&mut project, Change { files: brought.files, ..Change::default() });
    assert_eq!(bytes(&host, "/game/maps/tiles/t.png"), Some(strip(1, 8, 1)));
}

const RUNNER: &str =
    "object \"Hero\"\n    animation \"Run\" from \"run.png\" frames 1 to 2 speed 12 // fast\nend object\n";

#[test]
fn painting_leaves_the_users_file_alone_and_is_undone_stroke_by_stroke() {
    let (host, mut project) = open(RUNNER);
    dot(&mut project, Some((0, 1)), (0, 0));
    dot(&mut project, Some((0, 1)), (1, 0));
    let lines = "\"Run\" speed 12 // fast\n        frame \"run.png\" part 8 x 8 at 0, 0\n        frame \"painted/hero-run-1.png\"\nend";
    assert!(text(&project).contains(lines), "{}", text(&project));
    assert_eq!(bytes(&host, "/game/painted/hero-run-1.png"), None);
    project.save().unwrap();
    assert_eq!(bytes(&host, "/game/run.png"), Some(strip(4, 8, 16)));
    assert_eq!(reds(&Project::open(host, Origin::Disk("/game".into())).unwrap(), Some((0, 1))), 2);
    for (undoes, count, is_unsaved) in [(true, 1, true), (true, 0, true), (false, 1, true), (false, 2, false)] {
        if undoes {
            project.undo()
        } else {
            project.redo()
        };
        project.settle();
        assert_eq!((reds(&project, Some((0, 1))), project.has_unsaved_changes()), (count, is_unsaved));
    }
}

#[test]
fn a_painted_file_that_two_frames_show_or_another_program_has_changed_is_kept() {
    let (host, mut project) = open(RUNNER);
    dot(&mut project, Some((0, 0)), (0, 0));
    change(&mut project, |sprite| sprite.set_frames(0, vec![sprite.art.clips[0].stills[0].clone(); 2]));
    dot(&mut project, Some((0, 1)), (1, 0));
    assert_eq!([reds(&project, Some((0, 0))), reds(&project, Some((0, 1)))], [1, 2]);
    project.save().unwrap();

    dot(&mut project, Some((0, 1)), (2, 0));
    host.put("/game/painted/hero-run-2.png", strip(1, 8, 99));
    project.save().unwrap();
    assert_eq!(bytes(&host, "/game/painted/hero-run-2-other-1.png"), Some(strip(1, 8, 99)));
    assert_eq!(reds(&project, Some((0, 1))), 3);
}

#[test]
fn what_is_painted_or_copied_outlives_a_crash() {
    let host = Arc::new(Memory::default());
    host.put("/downloads/hero.png", strip(1, 8, 1));
    host.put("/downloads/bat.png", strip(1, 8, 2));
    let mut project = Project::open(host.clone(), Origin::New).unwrap();
    new_object(&mut project, &["/downloads/hero.png".into()]);
    new_object(&mut project, &["/downloads/bat.png".into()]);
    dot(&mut project, None, (0, 0));
    Drafts::new(host.clone()).unwrap().keep_now(&project).unwrap();
    let mut drafts = Drafts::new(host).unwrap();
    let project = drafts.abandoned().pop().unwrap().recover(&Library::default(), &mut drafts).unwrap();
    assert_eq!(project.compiled().diagnostics, []);
    assert_eq!(reds(&project, None), 1);
}

#[test]
fn a_gifs_animation_is_unpacked_renamed_and_painted_and_keeps_its_timing() {
    let (host, mut project) = open("object \"Hero\"\n    image \"walk.gif\"\nend object\n");
    let mut gif = Vec::new();
    let frame = |time: u32| {
        let picture = image::RgbaImage::from_pixel(2, 2, image::Rgba([0, 0, time as u8, 255]));
        image::Frame::from_parts(picture, 0, 0, image::Delay::from_numer_denom_ms(time, 1))
    };
    image::codecs::gif::GifEncoder::new(&mut gif).encode_frames([frame(50), frame(200)]).unwrap();
    host.put("/game/walk.gif", gif);
    project.check_disk();
    assert!(!on_sprite(&project, |sprite| sprite.can_change(0)));
    change(&mut project, |sprite| sprite.unpack());
    change(&mut project, |sprite| sprite.rename_clip(0, "Walk").unwrap());
    dot(&mut project, Some((0, 1)), (0, 0));
    let frames = "        frame 1 of \"walk.gif\"\n        frame \"painted/hero-walk-1.png\" for 200 ms\n";
    assert_eq!(text(&project), format!("object \"Hero\"\n    animation \"Walk\"\n{frames}end object\n"));
}

#[test]
fn rows_stay_rows_and_get_the_inks_that_they_lack() {
    let (_, mut project) = open("object \"Hero\"\n    ink a #000001\n    animation \"Go\"\n    |a.|.a|\nend object\n");
    dot(&mut project, Some((0, 1)), (0, 0));
    let painted =
        "object \"Hero\"\n    ink a #000001\n    ink b #ff0000\n    animation \"Go\"\n    |a.|ba|\nend object\n";
    assert_eq!(text(&project), painted);
}

#[test]
fn a_thing_that_is_made_larger_keeps_its_mask_hot_spot_and_points_in_place() {
    let lines = "    mask 4 x 7 at 2, 1 fixed\n    hot spot 4, 8\n    point \"Gun\" at 6, 3\n";
    let (_, mut project) = open(&RUNNER.replace("end", &format!("{lines}end")));
    change(&mut project, |sprite| sprite.set_zoom(150));
    let lines = "    mask 6 x 10 at 3, 2 fixed\n    hot spot 6, 12\n    point \"Gun\" at 9, 5\n    scale 150%\n";
    assert_eq!(*text(&project), RUNNER.replace("end", &format!("{lines}end")));
}

#[test]
fn a_placed_box_that_is_dressed_goes_on_standing_where_it_stood() {
    let (_, mut project) =
        open("object \"Hero\" 4 x 4\nend object\nlevel \"L\"\nplace \"Hero\" at 10, 20\nend level\n");
    let target = Target::Animations(Owner::Thing("Hero".into()));
    let (clips, files) = clips_of_files(&project, &["/game/big.png".into()], &target).unwrap();
    let dressing = add_clips(&project, &target, clips, files).unwrap();
    make(&mut project, dressing);
    let hero = &project.program().unwrap().objects.raw[0];
    assert_eq!((hero.look.height, 20 - hero.hot_spot.y + hero.look.height), (11, 24));
}

#[test]
fn an_animation_is_renamed_in_one_thing_and_the_events_that_mean_it() {
    let other =
        "object \"Bat\"\n    animation \"Run\" from \"run.png\"\n    animation \"Walk\" from \"run.png\"\nend object\n";
    let events = "+ always\n    - play animation \"Run\" on \"Hero\"\n    - play animation \"Run\" on \"Bat\"\n";
    let (_, mut project) = open(&format!("{RUNNER}{other}{events}"));
    change(&mut project, |sprite| sprite.rename_clip(0, "Walk").unwrap());
    assert_eq!(
        *text(&project),
        [RUNNER.replace("Run", "Walk"), other.into(), events.replacen("Run", "Walk", 1)].concat()
    );
}

#[test]
fn missing_files_cost_only_their_things_and_are_found_together_or_noticed_on_their_return() {
    let sheet = "object \"A\"\nimage \"old/a.png\"\nend object\nobject \"B\"\nanimation \"Go\" from \"old/b.png\"\nend object\n";
    let (host, mut project) = open(sheet);
    let missing = |project: &Project| assets_of(project).iter().filter(|asset| asset.is_missing).count();
    assert!(project.compiled().program.is_some());
    assert_eq!((missing(&project), project.compiled().diagnostics.len()), (2, 2));
    host.put("/pack/a.png", strip(1, 8, 1));
    host.put("/pack/b.png", strip(2, 8, 2));
    let found = relink(&project, Path::new("/game/old/a.png"), Path::new("/pack/a.png")).unwrap();
    make(&mut project, found);
    assert_eq!((text(&project), missing(&project)), (&*sheet.replace("old/", "art/"), 0));

    project.undo();
    project.settle();
    host.put("/game/old/b.png", strip(2, 8, 2));
    project.check_disk();
    assert_eq!((missing(&project), project.compiled().diagnostics.len()), (1, 1));
}

fn any_gesture(sprite: &Sprite<'_>, rng: &mut Rng) -> Change {
    let clips = &sprite.art.clips;
    let point = Point::new(rng.i32(-3..12), rng.i32(-3..12));
    let area = Rect::new(point, Size::new(rng.i32(2..9), rng.i32(2..9)));
    let Some(clip) = rng.choice(0..clips.len()) else {
        let pixels = Pixels::from_fn(area.size(), |x, y| if x == y { RED } else { 0 });
        return if rng.bool() { sprite.paint(None, pixels) } else { sprite.animate_picture("Go") };
    };
    let (mut stills, frame) = (clips[clip].stills.clone(), rng.usize(..clips[clip].stills.len()));
    let scope = [Scope::Thing, Scope::Clip(clip), Scope::Frame((clip, frame))][rng.usize(..3)];
    let outline = [Outline::Box, Outline::Circle, Outline::polygon_in][rng.usize(..3)](area);
    let mark = [Mark::HotSpot(point), Mark::Point("Gun".into(), point), Mark::Mask(outline)][rng.usize(..3)].clone();
    match rng.u8(..15) {
        0 | 1 => sprite.set_mark(scope, &mark),
        2 => sprite.clear_mark(scope, [MarkKind::HotSpot, MarkKind::Point("gun"), MarkKind::Mask][rng.usize(..3)]),
        3 => sprite.set_speed(clip, 7.5),
        4 => sprite.set_looping(clip, rng.bool()),
        5 => sprite.set_time((clip, frame), rng.bool().then_some(30)),
        6 => sprite.delete_clip(clip),
        7 => sprite.put_first(clip).unwrap_or_default(),
        8 => sprite.duplicate_clip(clip),
        9 => sprite.rename_clip(clip, &format!("Name {}", rng.u32(..))).unwrap(),
        10 => sprite.set_zoom([25, 100, 150, 200][rng.usize(..4)]),
        11 => sprite.flip(clip, rng.bool().then_some(frame), Axis::X),
        12 => sprite.paint(Some((clip, frame)), Pixels::from_fn(area.size(), |x, _| RED + x as u32)),
        13 => sprite.add(vec![NewClip::listed("More", stills)]),
        _ => {
            stills.push(sprite.blank_frame(&stills[frame]));
            rng.shuffle(&mut stills);
            stills.truncate(rng.usize(1..=stills.len()));
            sprite.set_frames(clip, stills)
        }
    }
}

#[test]
fn any_gestures_on_any_look_leave_a_sound_game_and_are_undone_exactly() {
    let rows = "    ink a #000001\n    |aa|\n    |a.|\n";
    let looks = [
        RUNNER.to_owned(),
        "object \"Hero\" 6 x 6\n    shape circle\nend object".into(),
        "object \"Hero\" 12 x 12\n    image \"big.png\"\n    mask 3 x 3 fixed\nend object\n".replace('\n', "\r\n"),
        format!("object \"Hero\"\n{rows}    scale 2\nend object\n"),
        format!("object \"Hero\"\n    animation \"A\" from \"run.png\"\n{rows}    animation \"B\"\n    |a|.|\nend object\n"),
        "object \"Hero\" 5 x 9\nend object\nextend object \"Hero\"\n\tanimation \"A\" from \"run.png\"\n\tanimation \"B\" from \"big.png\"\nend object\n".into(),
    ];
    for seed in 0..60 {
        let (sheet, mut rng) = (&looks[seed as usize % looks.len()], Rng::with_seed(seed));
        let (_, mut project) = open(sheet);
        for _ in 0..12 {
            let before = text(&project).to_owned();
            change(&mut project, |sprite| any_gesture(sprite, &mut rng));
            assert_eq!(project.compiled().diagnostics, [], "seed {seed}\n{before}\nbecame\n{}", text(&project));
        }
        while project.can_undo() {
            project.undo();
        }
        assert!(text(&project) == sheet && !project.has_unsaved_changes(), "seed {seed}");
    }
}

#[test]
fn a_thing_that_changes_size_goes_on_standing_wherever_its_hot_spot_is() {
    let game = |side: i32, hot_spot: i32, standing: i32, key: &str| {
        let hero = format!("object \"Hero\" {side} x {side}\nhot spot {hot_spot}, {hot_spot}\nend object\n");
        let places = format!("place \"Ground\" at 0, 32\nplace \"Hero\" at 40, {standing}\nplace \"Hero\" at 60, 4\n");
        let cells = format!("grid 8 x 8\nkey H \"Hero\"{key}\n|.|\n|.|\n|.|\n|H|\n");
        format!("{hero}backdrop \"Ground\" 99 x 8\nend backdrop\nlevel \"L\"\n{places}{cells}end level\n")
    };
    let (_, mut project) = open(&game(8, 4, 28, ""));
    change(&mut project, |sprite| sprite.resize(Size::new(20, 20)));
    assert_eq!(*text(&project), game(20, 10, 22, " offset 0, -12"));
    change(&mut project, |sprite| sprite.resize(Size::new(8, 8)));
    assert_eq!(*text(&project), game(8, 4, 28, ""));
}

#[test]
fn a_thing_never_starts_in_an_animation_that_plays_once_if_it_has_another() {
    let (host, project) = open("");
    let sources = ["die_1", "die_2", "walk_1", "walk_2"].map(|name| PathBuf::from(format!("/art/bat_{name}.png")));
    (0..).zip(&sources).for_each(|(shade, path)| host.put(path, strip(1, 8, shade)));
    let (clips, _) = clips_of_files(&project, &sources, &Target::NewThing(Block::Object, "Bat".into())).unwrap();
    assert_eq!(Vec::from_iter(clips.iter().map(|clip| clip.line.name.text.as_str())), ["Walk", "Die"]);
}
