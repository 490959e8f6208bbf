//! A small convolutional network. Of a window, it says which number is there, if any, and just where.
//!
//! Each layer is one matrix product. Values are held pixel by pixel, with a column for each pixel and a row for each
//! channel, and one window after the other.

use std::ops::Range;
use std::sync::LazyLock;

use nalgebra::{DMatrix, DVector};

use super::window::{CHANNELS, HEIGHT, WIDTH};

/// The outputs for the last digit: 0 to 9, and then [`NO_NUMBER`].
pub const UNITS: Range<usize> = 0..11;
/// Among the [`UNITS`].
pub const NO_NUMBER: usize = 10;
/// The outputs for the digit before it, which is 0 if there is none.
pub const TENS: Range<usize> = 11..21;
/// The outputs for the number's x and y from the middle, and the logarithm of its height. All are in units of the height
/// that it should have.
pub const POSE: Range<usize> = 21..24;
/// A weight is stored as a 16-bit count of such parts of 1.
pub const PARTS: f32 = 256.0;

/// A convolution without padding.
#[derive(Clone, Copy)]
pub struct Geometry {
    /// The input's width, height and channels.
    input: [usize; 3],
    kernel: [usize; 2],
    stride: usize,
    /// Channels.
    pub outputs: usize,
}

/// The layers. The last two see all of their input at once.
pub const GEOMETRY: [Geometry; 5] = [
    Geometry { input: [WIDTH, HEIGHT, CHANNELS], kernel: [4, 4], stride: 2, outputs: 24 },
    Geometry { input: [17, 11, 24], kernel: [3, 3], stride: 2, outputs: 40 },
    Geometry { input: [8, 5, 40], kernel: [3, 3], stride: 1, outputs: 64 },
    Geometry { input: [6, 3, 64], kernel: [6, 3], stride: 1, outputs: 128 },
    Geometry { input: [1, 1, 128], kernel: [1, 1], stride: 1, outputs: POSE.end },
];

impl Geometry {
    /// The values that one output sees.
    pub fn inputs(self) -> usize {
        self.kernel[0] * self.kernel[1] * self.input[2]
    }

    /// For an input of so many values: each row of the kernel, at each place that it takes.
    pub fn strips(self, values: usize) -> impl Iterator<Item = Range<usize>> {
        let [width, height, channels] = self.input;
        let [across, down] = self.kernel;
        let mut firsts = Vec::new();
        for top in (0..=height - down).step_by(self.stride) {
            for left in (0..=width - across).step_by(self.stride) {
                firsts.extend((top..top + down).map(|row| (row * width + left) * channels));
            }
        }
        let windows = (0..values).step_by(width * height * channels);
        let strip = move |first| first..first + across * channels;
        windows.flat_map(move |window| firsts.clone().into_iter().map(move |first| strip(window + first)))
    }

    /// A column for each place of the kernel, with the values under it.
    pub fn patches(self, input: &[f32]) -> DMatrix<f32> {
        let mut values = Vec::with_capacity(input.len() * (self.kernel[0] * self.kernel[1]) / self.stride.pow(2));
        for strip in self.strips(input.len()) {
            values.extend_from_slice(&input[strip]);
        }
        DMatrix::from_vec(self.inputs(), values.len() / self.inputs(), values)
    }
}

/// What is learnt of a layer.
#[derive(Clone)]
pub struct Layer {
    /// A row for each output.
    pub weights: DMatrix<f32>,
    /// One for each output.
    pub biases: DVector<f32>,
}

impl Layer {
    /// All but the last layer set what is negative to 0.
    pub fn apply(&self, patches: &DMatrix<f32>, is_last: bool) -> DMatrix<f32> {
        let floor = if is_last { f32::NEG_INFINITY } else { 0.0 };
        let mut output = &self.weights * patches;
        for column in output.as_mut_slice().chunks_exact_mut(self.biases.len()) {
            for (value, bias) in column.iter_mut().zip(self.biases.as_slice()) {
                *value = (*value + bias).max(floor);
            }
        }
        output
    }
}

/// `cargo xtask train-digits` writes the file: each layer's weights, column by column, and then its biases.
static TRAINED: LazyLock<[Layer; GEOMETRY.len()]> = LazyLock::new(|| {
    let stored = include_bytes!("weights.bin").as_chunks().0;
    let mut values = stored.iter().map(|&bytes| f32::from(i16::from_le_bytes(bytes)) / PARTS);
    GEOMETRY.map(|geometry| Layer {
        weights: DMatrix::from_iterator(
            geometry.outputs,
            geometry.inputs(),
            values.by_ref().take(geometry.outputs * geometry.inputs()),
        ),
        biases: DVector::from_iterator(geometry.outputs, values.by_ref().take(geometry.outputs)),
    })
});

/// A column of outputs for each of the normalised windows.
pub(super) fn outputs(windows: Vec<f32>) -> DMatrix<f32> {
    let mut values = DMatrix::from_vec(windows.len(), 1, windows);
    for (nth, (geometry, layer)) in GEOMETRY.iter().zip(&*TRAINED).enumerate() {
        values = layer.apply(&geometry.patches(values.as_slice()), nth == GEOMETRY.len() - 1);
    }
    values
}

/// The probabilities that these outputs stand for.
pub fn softmax(outputs: &[f32]) -> Vec<f32> {
    let highest = outputs.iter().copied().fold(f32::NEG_INFINITY, f32::max);
    let total: f32 = outputs.iter().map(|output| (output - highest).exp()).sum();
    outputs.iter().map(|output| (output - highest).exp() / total).collect()
}
