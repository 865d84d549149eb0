//! What a layer says of its contents, together with what the groups around it say.

use super::{Class, Mapper, is_layer_property};
use fastloop_assets::map::{Layer, NO_TINT, Object, Property, Spot};
use fastloop_program::{Plane, multiply_colours};

#[derive(Clone, Copy)]
pub(super) struct Style<'m> {
    pub name: &'m str,
    pub class: Option<Class>,
    pub offset: Spot,
    pub opacity: f64,
    pub parallax: (f64, f64),
    /// `0xaarrggbb`, to multiply by.
    pub tint: u32,
    /// What its property `layer` says.
    pub layer: Option<i32>,
    /// It is above the last layer that holds instances.
    pub is_in_front: bool,
    pub is_hidden: bool,
}

impl<'m> Style<'m> {
    pub const PLAIN: Style<'static> = Style {
        name: "",
        class: None,
        offset: Spot { x: 0.0, y: 0.0 },
        opacity: 1.0,
        parallax: (1.0, 1.0),
        tint: NO_TINT,
        layer: None,
        is_in_front: false,
        is_hidden: false,
    };

    pub fn describe(&self) -> String {
        format!("the layer \"{}\"", self.name)
    }

    pub fn of_object(&self, object: &Object<'_>) -> Style<'m> {
        Style { opacity: self.opacity * object.opacity, is_hidden: self.is_hidden || !object.is_visible, ..*self }
    }

    /// For a backdrop that has the tint in its pixels.
    pub fn plane(&self) -> Plane {
        let opacity = if self.is_hidden { 0 } else { (self.opacity.clamp(0.0, 1.0) * 100.0).round() as i32 };
        Plane { layer: self.layer.unwrap_or(self.is_in_front.into()), opacity, parallax: self.parallax }
    }

    /// What becomes of an opacity from 0 to 100 that the sheet declares. The tint's own opacity counts too.
    pub fn faded(&self, declared: i32) -> i32 {
        (f64::from(declared) * self.opacity.clamp(0.0, 1.0) * f64::from(self.tint >> 24) / 255.0).round() as i32
    }

    /// The tint without its opacity. `None` if it changes no colour.
    pub fn opaque_tint(&self) -> Option<u32> {
        let tint = self.tint | 0xff00_0000;
        if tint == NO_TINT { None } else { Some(tint) }
    }
}

impl<'m> Mapper<'m, '_, '_> {
    pub(super) fn style_of(&mut self, layer: &'m Layer, outer: &Style<'m>) -> Style<'m> {
        let mut style = Style {
            name: &layer.name,
            offset: outer.offset + layer.offset,
            opacity: outer.opacity * layer.opacity,
            parallax: (outer.parallax.0 * layer.parallax.0, outer.parallax.1 * layer.parallax.1),
            tint: multiply_colours(outer.tint, layer.tint),
            is_hidden: outer.is_hidden || !layer.is_visible,
            ..*outer
        };
        let place = style.describe();
        if let Some(defaults) = self.linked.class_defaults(&layer.class) {
            for (name, value) in defaults {
                if is_layer_property(name)
                    && let Property::Whole(number) = value
                {
                    style.layer = Some(*number);
                }
            }
        }
        for (name, value) in &layer.properties {
            match value {
                Property::Whole(number) if is_layer_property(name) => style.layer = Some(*number),
                _ => self.warn_of_property(name, value, &place),
            }
        }
        let class =
            if layer.class.is_empty() { self.class(&layer.name) } else { self.known_class(&layer.class, &place) };
        if let Some(class @ (Class::Kind(_) | Class::Backdrop(_))) = class {
            self.note(class);
            style.class = Some(class);
        }
        if let Some(mode) = &layer.blend_mode {
            let help = "It is drawn as if its mode were Normal. Paint the effect into its images.";
            self.warn(format!("the blend mode \"{mode}\" of {place}"), help);
        }
        style
    }
}
