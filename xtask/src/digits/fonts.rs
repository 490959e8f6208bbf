//! The fonts that the digits are drawn in, as small bitmaps.

use std::collections::HashMap;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::Command;

use ab_glyph::{Font as _, FontVec, ScaleFont};
use image::{ImageBuffer, Luma, imageops};

/// Debian's packages `fonts-NAME`. All that Debian has in its main archive is openly licensed.
const PACKAGES: &str = "3270 apropal averia-gwf b612 bebas-neue beteckna bwht cabin cantarell clear-sans cmu comfortaa \
    comic-neue crosextra-caladea crosextra-carlito dejavu-core dejavu-extra dosis ebgaramond firacode freefont-ttf gfs-didot go \
    hack humor-sans inconsolata inter jetbrains-mono jura kaushanscript lato league-spartan leckerli-one lemonada liberation \
    lobster manrope mplus okolaks oldstandard open-sans oxygen paratype play quicksand roboto-slab roboto-unhinted sil-andika \
    sil-charis sora terminus tuffy urw-base35 vollkorn yanone-kaffeesatz";
/// It has dingbats where the digits should be.
const DINGBATS: &str = "D050000L";
/// Letters and signs that are no number, and could not be taken for one.
pub(super) const OTHERS: &str = "AEFHKMNPRUVWXYCacdefhkmnprtuvwxy#%&*+-=?@<>:._";
/// An 8 is drawn this many pixels high, which is twice what the network sees.
const HEIGHT: f32 = 28.0;
/// The blur stands for the area of one of the network's pixels.
const BLUR: f32 = 0.6;
const PADDING: f32 = 3.0;
/// A font whose 8 covers less of its box is too thin to see.
const MIN_INK: f32 = 0.17;

/// Lengths are in heights of an 8, from where the glyph's baseline begins. y grows downwards.
pub(super) struct Glyph {
    bitmap: ImageBuffer<Luma<f32>, Vec<f32>>,
    /// The left and top of its ink, and the right and bottom.
    pub(super) min: [f32; 2],
    pub(super) max: [f32; 2],
    pub(super) advance: f32,
}

impl Glyph {
    fn new(font: &FontVec, character: char, scale: f32) -> Option<Self> {
        let id = Some(font.glyph_id(character)).filter(|id| id.0 != 0)?;
        let outline = font.outline_glyph(id.with_scale(scale))?;
        let bounds = outline.px_bounds();
        let [width, height] = [bounds.width(), bounds.height()].map(|side| (side + 2.0 * PADDING) as u32);
        let mut bitmap = ImageBuffer::new(width, height);
        outline.draw(|x, y, ink| bitmap.put_pixel(x + PADDING as u32, y + PADDING as u32, Luma([ink.min(1.0)])));
        Some(Self {
            bitmap: imageops::blur(&bitmap, BLUR),
            min: [bounds.min.x / HEIGHT, bounds.min.y / HEIGHT],
            max: [bounds.max.x / HEIGHT, bounds.max.y / HEIGHT],
            advance: font.as_scaled(scale).h_advance(id) / HEIGHT,
        })
    }

    /// From 0 to 1.
    pub(super) fn ink(&self, x: f32, y: f32) -> f32 {
        let [x, y] = [x - self.min[0], y - self.min[1]].map(|length| length * HEIGHT + PADDING - 0.5);
        if x < 0.0 || y < 0.0 || x >= (self.bitmap.width() - 1) as f32 || y >= (self.bitmap.height() - 1) as f32 {
            return 0.0;
        }
        let along = |row: u32| {
            self.bitmap[(x as u32, row)][0] * (1.0 - x.fract()) + self.bitmap[(x as u32 + 1, row)][0] * x.fract()
        };
        along(y as u32) * (1.0 - y.fract()) + along(y as u32 + 1) * y.fract()
    }
}

pub(super) type Font = HashMap<char, Glyph>;

fn font(file: &Path) -> Option<Font> {
    let font = FontVec::try_from_vec(std::fs::read(file).ok()?).ok()?;
    let trial = 1000.0;
    let scale = trial * HEIGHT / font.outline_glyph(font.glyph_id('8').with_scale(trial))?.px_bounds().height();
    let glyph = |character| Some((character, Glyph::new(&font, character, scale)?));
    let glyphs: Font = ('0'..='9').chain(OTHERS.chars()).map(glyph).collect::<Option<_>>()?;
    let eight = &glyphs[&'8'];
    let ink = eight.bitmap.iter().sum::<f32>() / ((eight.max[0] - eight.min[0]) * HEIGHT * HEIGHT);
    (ink >= MIN_INK).then_some(glyphs)
}

fn files_in(folder: &Path, files: &mut Vec<PathBuf>) -> std::io::Result<()> {
    for entry in folder.read_dir()? {
        let path = entry?.path();
        let is_font = path.extension().is_some_and(|extension| extension == "ttf" || extension == "otf");
        if path.is_symlink() {
            continue;
        }
        if path.is_dir() {
            files_in(&path, files)?;
        } else if is_font && !path.to_string_lossy().contains(DINGBATS) {
            files.push(path);
        }
    }
    Ok(())
}

/// The fonts of each package. Those that `folder` lacks are fetched into it, and nothing is installed.
pub(super) fn families(folder: &Path) -> Result<Vec<Vec<Font>>, Box<dyn Error>> {
    std::fs::create_dir_all(folder)?;
    let mut families = Vec::new();
    for name in PACKAGES.split_whitespace() {
        let package = format!("fonts-{name}");
        let fetch = format!("apt-get download {package} && dpkg -x {package}_*.deb {package}");
        if !folder.join(&package).exists()
            && !Command::new("sh").args(["-c", &fetch]).current_dir(folder).status()?.success()
        {
            return Err(format!("{package} could not be fetched; that needs Debian's apt-get and dpkg").into());
        }
        let mut files = Vec::new();
        files_in(&folder.join(package), &mut files)?;
        files.sort();
        families.push(files.iter().filter_map(|file| font(file)).collect::<Vec<_>>());
    }
    families.retain(|family| !family.is_empty());
    Ok(families)
}
