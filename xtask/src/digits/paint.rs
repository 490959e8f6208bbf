//! Painting a layout as tiles really look: any colours, frames, wood and pictures, shadows, engraving, blur and noise.
//!
//! The numbers here are only ranges to draw from.

use jiugong_image::training::window::{Colour, HEIGHT, WIDTH};
use rand::Rng;

use super::Random;
use super::fonts::Font;
use super::text::{Layout, Text, word};

/// A window's pixels, and where each of them is in the layout.
pub(super) struct Canvas<'a> {
    colours: Vec<Colour>,
    points: &'a [[f32; 2]],
    /// A pixel's side in the layout.
    pixel: f32,
}

fn colour(random: &mut Random) -> Colour {
    match random.random_range(0..10) {
        0..2 => Colour::repeat(random.random_range(0.0..255.0)),
        2 => Colour::repeat(255.0),
        3 => Colour::repeat(0.0),
        _ => Colour::from_fn(|_, _| random.random_range(0.0..255.0)),
    }
}

fn signed(random: &mut Random, most: f32) -> f32 {
    random.random_range(-most..most)
}

impl<'a> Canvas<'a> {
    /// Lays `colour` over each pixel, as thickly as `cover` says for its point.
    fn cover(&mut self, colour: Colour, cover: impl Fn([f32; 2]) -> f32) {
        for (pixel, &point) in self.colours.iter_mut().zip(self.points) {
            *pixel = pixel.lerp(&colour, cover(point).clamp(0.0, 1.0));
        }
    }

    /// Wood grain, or the slow changes of light.
    fn waves(&mut self, strength: f32, random: &mut Random) {
        let stretch = [random.random_range(0.2..1.0), 1.0];
        let turn = usize::from(random.random_bool(0.5));
        for _ in 0..4 {
            let fastest = 25.0_f32.powf(random.random());
            let [across, down] = [0, 1].map(|axis| signed(random, fastest) * stretch[axis ^ turn]);
            let phase = signed(random, 3.2);
            let tint = Colour::from_fn(|_, _| random.random_range(0.7..1.3)) * strength * random.random::<f32>();
            for (pixel, [x, y]) in self.colours.iter_mut().zip(self.points) {
                *pixel += tint * (across * x + down * y + phase).sin();
            }
        }
    }

    /// A disc, a ring, a stroke or a half plane.
    fn shape(&mut self, colour: Colour, opacity: f32, random: &mut Random) {
        let pixel = self.pixel;
        let centre = [signed(random, 1.4), signed(random, 1.0)];
        let radius = random.random_range(0.1..2.0);
        let thickness = if random.random_bool(0.5) { random.random_range(0.03..0.25) } else { 9.0 };
        let (sine, cosine) = signed(random, 3.2).sin_cos();
        let is_round = random.random_bool(0.6);
        self.cover(colour, |[x, y]| {
            let [x, y] = [x - centre[0], y - centre[1]];
            let depth = if is_round { radius - (x * x + y * y).sqrt() } else { x * cosine + y * sine };
            opacity * (depth.min(thickness - depth) / pixel + 0.5).clamp(0.0, 1.0)
        });
    }

    /// The gap between tiles, a line round each, and perhaps another colour for the neighbours.
    fn frames(&mut self, layout: &Layout, ink: Colour, random: &mut Random) {
        let pixel = self.pixel;
        let pitch = layout.pitch;
        let room = [0, 1].map(|axis| (pitch[axis] - layout.extent[axis]) / 2.0);
        let gap = room[0].min(room[1]) * random.random_range(0.0..0.7);
        // A number may stand in a corner of its tile.
        let shift = room.map(|room| (room - gap) * signed(random, 1.0).powi(3) * 0.8);
        let half = pitch.map(|pitch| pitch / 2.0 - gap);
        let corner = half[0].min(half[1]) * random.random::<f32>().powi(2) * 0.8;
        let outside = move |point: [f32; 2], repeats: bool| {
            let [x, y] = [0, 1].map(|axis| {
                let from_middle = point[axis] - shift[axis];
                let tiles = if repeats { (from_middle / pitch[axis]).round() } else { 0.0 };
                (from_middle - tiles * pitch[axis]).abs() - half[axis] + corner
            });
            (x.max(0.0).powi(2) + y.max(0.0).powi(2)).sqrt() + x.max(y).min(0.0) - corner
        };
        if random.random_bool(0.25) {
            self.cover(colour(random), |point| (outside(point, false) - gap) / pixel + 0.5);
        }
        if random.random_bool(0.7) {
            self.cover(colour(random), |point| outside(point, true) / pixel + 0.5);
        }
        if random.random_bool(0.6) {
            let half_width = random.random_range(0.01..0.07);
            let line = if random.random_bool(0.6) { ink } else { colour(random) };
            self.cover(line, |point| (half_width - outside(point, true).abs()) / pixel + 0.5);
        }
    }

    /// Plain, outlined, hollow, shadowed or engraved.
    fn text(&mut self, text: &Text, ink: Colour, random: &mut Random) {
        let boldness = 1.8_f32.powf(random.random_range(-0.3..1.0));
        let at = |[x, y]: [f32; 2], [right, down]: [f32; 2]| (boldness * text.ink([x - right, y - down])).min(1.0);
        let reach = random.random_range(0.03..0.09);
        let (sine, cosine) = signed(random, 3.2).sin_cos();
        let light = [reach * cosine, reach * sine];
        let ground = self.colours[WIDTH * HEIGHT / 2];
        let mut opacity = 1.0;
        match random.random_range(0..20) {
            0..2 => {
                let around = [[reach, 0.0], [-reach, 0.0], [0.0, reach], [0.0, -reach]];
                let is_hollow = random.random_bool(0.4);
                let line = if is_hollow { ink } else { colour(random) };
                self.cover(line, |point| around.iter().map(|&shift| at(point, shift)).fold(0.0, f32::max));
                if is_hollow {
                    return self.cover(ground, |point| at(point, [0.0, 0.0]));
                }
            }
            2..4 => {
                let darkness = random.random_range(0.2..1.0);
                self.cover(Colour::zeros(), |point| darkness * at(point, light));
            }
            4..7 => {
                let depth = (ink - ground).norm() / 400.0 * random.random_range(0.5..1.5);
                self.cover(Colour::zeros(), |point| depth * (at(point, light) - at(point, [0.0, 0.0])));
                self.cover(Colour::repeat(255.0), |point| {
                    depth * (at(point, light.map(|it| -it)) - at(point, [0.0, 0.0]))
                });
                opacity = random.random_range(0.2..1.0);
            }
            _ => {}
        }
        self.cover(ink, |point| opacity * at(point, [0.0, 0.0]));
    }

    /// As if the image had fewer pixels, or were out of focus.
    fn blur(&mut self, share: f32) {
        for (step, side) in [(1, WIDTH), (WIDTH, HEIGHT)] {
            let sharp = self.colours.clone();
            for (index, pixel) in self.colours.iter_mut().enumerate() {
                let place = index / step % side;
                let before = sharp[if place > 0 { index - step } else { index }];
                let after = sharp[if place + 1 < side { index + step } else { index }];
                *pixel = pixel.lerp(&((before + after) / 2.0), share);
            }
        }
    }

    pub(super) fn painted(layout: &Layout, font: &Font, points: &'a [[f32; 2]], random: &mut Random) -> Vec<Colour> {
        let ground = colour(random);
        let ink = std::iter::repeat_with(|| colour(random)).find(|ink| (ink - ground).norm() > 90.0).expect("it ends");
        let ink = if random.random_bool(0.25) { ground.lerp(&ink, random.random_range(0.15..0.7)) } else { ink };
        let contrast = (ink - ground).norm();
        let pixel = (points[1][0] - points[0][0]).hypot(points[1][1] - points[0][1]);
        let mut canvas = Self { colours: vec![ground; points.len()], points, pixel };
        if random.random_bool(0.22) {
            for _ in 0..random.random_range(1..7) {
                let other = colour(random);
                // What looks too much like the ink would change the number.
                let most = if (other - ink).norm() < 0.6 * contrast { 0.45 } else { 1.0_f32 };
                let opacity = most.min(1.3 * contrast / (other - ground).norm()) * random.random_range(0.3..1.0);
                canvas.shape(other, opacity, random);
            }
        }
        if random.random_bool(0.04) {
            let mut print = Text::default();
            print.add(font, &word(random, 4), 0.0, [signed(random, 1.0), signed(random, 1.0)]);
            canvas.cover(ground.lerp(&colour(random), (contrast / 500.0).min(0.4)), |point| print.ink(point));
        }
        if random.random_bool(0.8) {
            canvas.frames(layout, ink, random);
        }
        canvas.text(&layout.text, ink, random);
        if random.random_bool(0.35) {
            canvas.waves(contrast * random.random_range(0.0..0.14), random);
        }
        let noise = if random.random_bool(0.5) { contrast * 0.2 * random.random::<f32>().powi(2) + 1.0 } else { 0.0 };
        for pixel in &mut canvas.colours {
            let [grey, red, blue, _] = random.random::<[i8; 4]>().map(|value| noise * f32::from(value) / 128.0);
            *pixel += Colour::new(grey + 0.4 * red, grey, grey + 0.4 * blue);
        }
        for _ in 0..[0, 0, 1, 1, 1, 2, 3][random.random_range(0..7)] {
            canvas.blur(random.random_range(0.1..0.6));
        }
        canvas.colours.iter().map(|colour| colour.map(|value| value.clamp(0.0, 255.0).round())).collect()
    }
}
