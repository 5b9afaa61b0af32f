//! A scene as SVG 1.1, without filters or style sheets, which many editors drop.

use std::fmt;
use std::io::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use image::codecs::jpeg::JpegEncoder;

use super::scene::{Brush, Item, Outline, Place, Scene};
use crate::board::Stone;
use crate::paint::stone::Model;
use crate::paint::text::{Text, Weight};
use crate::paint::{Colour, Geometry, Surface, wood};

const FAMILIES: &str = "Inter, 'Noto Sans SC', 'Noto Sans CJK SC', Helvetica, Arial, sans-serif";

pub fn encode(scene: &Scene) -> io::Result<Vec<u8>> {
    let Geometry { width, height, .. } = scene.geometry;
    let mut svg = Svg(Vec::new());
    writeln!(svg.0, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    writeln!(
        svg.0,
        r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="{FAMILIES}" text-anchor="middle" stroke-linecap="round" stroke-linejoin="round">"#
    )?;
    for stone in Stone::BOTH {
        let model = Model::on_board(stone, scene.stones, scene.surface.ink(), &scene.geometry);
        svg.define_stone(name(stone), &model)?;
    }
    svg.surface(scene)?;
    for item in &scene.items {
        match item {
            Item::Figure(outline, brush) => svg.figure(outline, *brush)?,
            Item::Text(text, colour) => svg.text(text, *colour)?,
            &Item::Stone { stone, centre, opacity } => svg.stone(stone, centre, opacity)?,
        }
    }
    writeln!(svg.0, "</svg>")?;
    Ok(svg.0)
}

struct Svg(Vec<u8>);

impl Svg {
    fn surface(&mut self, scene: &Scene) -> io::Result<()> {
        let Geometry { width, height, .. } = scene.geometry;
        let area = format!(r#"width="{width}" height="{height}""#);
        match scene.surface {
            Surface::Plain(colour) => writeln!(self.0, r#"<rect {area} fill="{colour}"/>"#),
            Surface::Wood => {
                // The grain leans a little, as it does in pixels.
                writeln!(self.0, r#"<defs><linearGradient id="wood" x2="1" y2="0.02">"#)?;
                self.stops(250, |across| (wood::grain(across), 1.0))?;
                writeln!(self.0, r#"</linearGradient></defs><rect {area} fill="url(#wood)"/>"#)
            }
            Surface::Picture(..) => {
                let mut jpeg = Vec::new();
                JpegEncoder::new_with_quality(&mut jpeg, 90)
                    .encode_image(&scene.background())
                    .map_err(io::Error::other)?;
                let data = BASE64_STANDARD.encode(jpeg);
                writeln!(self.0, r#"<image {area} xlink:href="data:image/jpeg;base64,{data}"/>"#)
            }
        }
    }

    /// The stone is drawn with a radius of 1, like its model, and scaled.
    fn define_stone(&mut self, id: &str, model: &Model) -> io::Result<()> {
        writeln!(self.0, r#"<defs><g id="{id}" transform="scale({})">"#, Short(model.radius))?;
        if model.casts_shadow {
            let (centre, reach) = (Model::SHADOW, Model::SHADOW_REACH);
            self.gradient(id, "shadow", centre, reach, 25, |it| {
                (Colour::BLACK, Model::shadow(it))
            })?;
            let [x, y] = centre;
            writeln!(
                self.0,
                r#"<circle cx="{x}" cy="{y}" r="{reach}" fill="url(#{id}-shadow)"/>"#
            )?;
        }
        let far_side = |[x, y]: Place| x.hypot(y) + 1.0;
        self.gradient(id, "tone", Model::LIGHT, far_side(Model::LIGHT), 20, |it| {
            (model.tone(it), 1.0)
        })?;
        writeln!(self.0, r#"<circle r="1" fill="url(#{id}-tone)"/>"#)?;
        if model.has_rings() {
            let ring = |it| (Model::RING_COLOUR, Model::ring(it));
            self.gradient(id, "rings", Model::RINGS, far_side(Model::RINGS), 125, ring)?;
            writeln!(self.0, r#"<circle r="1" fill="url(#{id}-rings)"/>"#)?;
        }
        if let Some(colour) = model.outline() {
            let width = model.outline_width() / model.radius;
            let edge = Outline::Circle { centre: [0.0; 2], radius: 1.0 - width / 2.0 };
            self.figure(&edge, Brush::line(colour, width))?;
        }
        writeln!(self.0, "</g></defs>")
    }

    /// `sample` gives the colour and opacity at a distance from `centre`.
    fn gradient(
        &mut self,
        stone: &str,
        part: &str,
        [x, y]: Place,
        reach: f32,
        steps: u8,
        sample: impl Fn(f32) -> (Colour, f32),
    ) -> io::Result<()> {
        writeln!(
            self.0,
            r#"<radialGradient id="{stone}-{part}" gradientUnits="userSpaceOnUse" cx="{x}" cy="{y}" r="{}">"#,
            Short(reach)
        )?;
        self.stops(steps, |offset| sample(offset * reach))?;
        writeln!(self.0, "</radialGradient>")
    }

    fn stops(&mut self, steps: u8, sample: impl Fn(f32) -> (Colour, f32)) -> io::Result<()> {
        for offset in (0..=steps).map(|step| f32::from(step) / f32::from(steps)) {
            let (colour, opacity) = sample(offset);
            write!(self.0, r#"<stop offset="{}" stop-color="{colour}""#, Short(offset))?;
            self.close("stop-opacity", opacity)?;
        }
        Ok(())
    }

    fn stone(&mut self, stone: Stone, centre: Place, opacity: f32) -> io::Result<()> {
        let [x, y] = centre.map(Short);
        write!(self.0, r##"<use xlink:href="#{}" x="{x}" y="{y}""##, name(stone))?;
        self.close("opacity", opacity)
    }

    fn figure(&mut self, outline: &Outline, brush: Brush) -> io::Result<()> {
        match *outline {
            Outline::Rectangle { from: [x, y], to: [right, bottom] } => {
                let [x, y, width, height] = [x, y, right - x, bottom - y].map(Short);
                write!(self.0, r#"<rect x="{x}" y="{y}" width="{width}" height="{height}""#)?;
            }
            Outline::Circle { centre: [x, y], radius } => {
                let [x, y, radius] = [x, y, radius].map(Short);
                write!(self.0, r#"<circle cx="{x}" cy="{y}" r="{radius}""#)?;
            }
            Outline::Line { from, to } => {
                let [[x1, y1], [x2, y2]] = [from, to].map(|it| it.map(Short));
                write!(self.0, r#"<line x1="{x1}" y1="{y1}" x2="{x2}" y2="{y2}""#)?;
            }
            Outline::Triangle(corners) => {
                let corners = corners.map(|[x, y]| format!("{},{}", Short(x), Short(y)));
                write!(self.0, r#"<polygon points="{}""#, corners.join(" "))?;
            }
        }
        let colour = brush.colour;
        match brush.width.map(Short) {
            Some(width) => {
                write!(self.0, r#" fill="none" stroke="{colour}" stroke-width="{width}""#)?
            }
            None => write!(self.0, r#" fill="{colour}""#)?,
        }
        self.close("opacity", brush.opacity)
    }

    fn text(&mut self, text: &Text, colour: Colour) -> io::Result<()> {
        let ([x, y], size) = (text.anchor.map(Short), Short(text.size));
        let weight = if text.weight == Weight::Bold { r#" font-weight="bold""# } else { "" };
        let content = text.content.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        writeln!(
            self.0,
            r#"<text x="{x}" y="{y}" font-size="{size}"{weight} fill="{colour}">{content}</text>"#
        )
    }

    /// Ends an empty element, with its opacity if that is not the default.
    fn close(&mut self, attribute: &str, opacity: f32) -> io::Result<()> {
        if opacity < 1.0 {
            write!(self.0, r#" {attribute}="{}""#, Short(opacity))?;
        }
        writeln!(self.0, "/>")
    }
}

const fn name(stone: Stone) -> &'static str {
    match stone {
        Stone::Black => "black",
        Stone::White => "white",
    }
}

/// A number with at most three decimals.
struct Short(f32);

impl fmt::Display for Short {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        ((f64::from(self.0) * 1000.0).round() / 1000.0).fmt(f)
    }
}
