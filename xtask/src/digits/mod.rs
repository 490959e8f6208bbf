//! Training the network that reads a tile's number, on windows that are drawn here. No real image has a part in it.

mod example;
mod fonts;
mod paint;
mod text;

use std::error::Error;
use std::path::Path;

use jiugong_image::training::network::{GEOMETRY, Layer, NO_NUMBER, PARTS, POSE, TENS, UNITS, softmax};
use nalgebra::{DMatrix, DVector};
use rand::{Rng, SeedableRng};
use rayon::prelude::*;

use example::Example;

type Random = rand_chacha::ChaCha8Rng;

const STEPS: usize = 24_000;
/// A step's examples come in shards, each from a stream of its own, so that the threads do not change the result.
const SHARDS: usize = 2;
const SHARD_EXAMPLES: usize = 48;
/// Adam's rate at its height. It rises over the first steps, and then falls to 0.
const RATE: f32 = 0.003;
const WARM_UP: f32 = 300.0;
/// What Adam's means of the gradients and of their squares keep at each step.
const MOMENTA: [f32; 2] = [0.9, 0.99];
const WEIGHT_DECAY: f32 = 0.03;
/// What a squared error in the pose weighs, beside the errors in the digits.
const POSE_WEIGHT: f32 = 8.0;
const STEPS_PER_REPORT: usize = 2000;

fn values(layer: &Layer) -> impl Iterator<Item = f32> {
    layer.weights.iter().chain(&layer.biases).copied()
}

/// Turns one example's outputs into the gradient of its loss, and says whether they were right.
fn to_gradient(output: &mut [f32], example: &Example) -> bool {
    let mut is_right = true;
    let mut classify = |outputs: &mut [f32], right: usize| {
        let probabilities = softmax(outputs);
        is_right &= probabilities[right] > 0.5;
        outputs.copy_from_slice(&probabilities);
        outputs[right] -= 1.0;
    };
    if let Some(number) = example.number {
        classify(&mut output[UNITS], number % 10);
        classify(&mut output[TENS], number / 10);
        for (value, right) in output[POSE].iter_mut().zip(example.pose) {
            *value = POSE_WEIGHT * (*value - right).clamp(-0.15, 0.15);
        }
    } else {
        classify(&mut output[UNITS], NO_NUMBER);
        output[UNITS.end..].fill(0.0);
    }
    is_right
}

/// By backpropagation, summed over the examples. With it, how many of them were right.
fn gradient(layers: &[Layer], examples: &[Example]) -> (Vec<f32>, usize) {
    let windows: Vec<f32> = examples.iter().flat_map(|example| &example.window).copied().collect();
    let mut outputs = vec![DMatrix::from_vec(windows.len(), 1, windows)];
    let mut patches = Vec::new();
    for (nth, layer) in layers.iter().enumerate() {
        patches.push(GEOMETRY[nth].patches(outputs[nth].as_slice()));
        outputs.push(layer.apply(&patches[nth], nth == layers.len() - 1));
    }
    let mut errors = outputs[layers.len()].clone();
    let columns = errors.as_mut_slice().chunks_mut(POSE.end);
    let right = columns.zip(examples).map(|(output, example)| usize::from(to_gradient(output, example))).sum();

    let mut gradients = Vec::new();
    for (nth, layer) in layers.iter().enumerate().rev() {
        gradients
            .push(Layer { weights: (&patches[nth] * errors.transpose()).transpose(), biases: errors.column_sum() });
        if nth == 0 {
            break;
        }
        let input = &outputs[nth];
        let by_patch = layer.weights.transpose() * &errors;
        let mut rest = by_patch.as_slice();
        errors = DMatrix::zeros(input.nrows(), input.ncols());
        for strip in GEOMETRY[nth].strips(input.len()) {
            let parts = rest.split_off(..strip.len()).expect("the patches are these strips");
            for (error, part) in errors.as_mut_slice()[strip].iter_mut().zip(parts) {
                *error += part;
            }
        }
        errors.zip_apply(input, |error, value| *error = if value > 0.0 { *error } else { 0.0 });
    }
    (gradients.iter().rev().flat_map(values).collect(), right)
}

/// The file of weights. `fonts` is where the fonts are kept.
pub fn weights(seed: u64, fonts: &Path) -> Result<Vec<u8>, Box<dyn Error>> {
    let families = fonts::families(fonts)?;
    eprintln!("{} fonts", families.iter().map(Vec::len).sum::<usize>());
    let mut random = Random::seed_from_u64(seed);
    let mut layers = GEOMETRY.map(|geometry| {
        // He and others (2015): each layer then passes on as much as it gets.
        let most = (6.0 / geometry.inputs() as f32).sqrt();
        let weights = DMatrix::from_fn(geometry.outputs, geometry.inputs(), |_, _| random.random_range(-most..most));
        Layer { weights, biases: DVector::zeros(geometry.outputs) }
    });
    let mut moments = vec![[0.0_f32; 2]; layers.iter().flat_map(values).count()];
    let mut right = 0;
    for step in 1..=STEPS {
        let shard = |shard: usize| {
            let mut random = Random::seed_from_u64(seed);
            random.set_stream((step * SHARDS + shard) as u64);
            let examples: Vec<_> = (0..SHARD_EXAMPLES).map(|_| Example::draw(&families, &mut random)).collect();
            gradient(&layers, &examples)
        };
        let shards: Vec<_> = (0..SHARDS).into_par_iter().map(shard).collect();
        right += shards.iter().map(|(_, right)| right).sum::<usize>();

        let rate = RATE * (step as f32 / WARM_UP).min(1.0 - step as f32 / STEPS as f32);
        let all = layers
            .iter_mut()
            .flat_map(|layer| layer.weights.as_mut_slice().iter_mut().chain(layer.biases.as_mut_slice()));
        for (index, (value, [mean, square])) in all.zip(&mut moments).enumerate() {
            // The tiny term keeps the means of a dead unit from becoming denormal, which is slow.
            let gradient = shards.iter().map(|(gradient, _)| gradient[index]).sum::<f32>() + 1e-12;
            *mean += (1.0 - MOMENTA[0]) * (gradient - *mean);
            *square += (1.0 - MOMENTA[1]) * (gradient * gradient - *square);
            *value -= rate * (*mean / (square.sqrt() + 1e-6) + WEIGHT_DECAY * *value);
        }
        if step % STEPS_PER_REPORT == 0 {
            let share = std::mem::take(&mut right) as f32 / (STEPS_PER_REPORT * SHARDS * SHARD_EXAMPLES) as f32;
            eprintln!("step {step} of {STEPS}: {:.1}% right", 100.0 * share);
        }
    }
    Ok(layers.iter().flat_map(values).flat_map(|value| ((value * PARTS).round() as i16).to_le_bytes()).collect())
}
