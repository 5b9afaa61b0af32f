//! Named arrays for PyTorch. A stream is a series of safetensors files, each after its length.

use std::io::Write;

use bytemuck::{Pod, cast_slice};
use safetensors::tensor::{Dtype, TensorView};

use crate::Outcome;

pub trait Number: Pod {
    const TYPE: Dtype;
}

impl Number for u8 {
    const TYPE: Dtype = Dtype::U8;
}

impl Number for i32 {
    const TYPE: Dtype = Dtype::I32;
}

impl Number for f32 {
    const TYPE: Dtype = Dtype::F32;
}

#[derive(Default)]
pub struct Tensors(Vec<(String, Dtype, Vec<usize>, Vec<u8>)>);

impl Tensors {
    /// Adds a tensor of as many items as `values` holds, each of the shape `item`.
    pub fn with<T: Number>(
        mut self,
        name: &str,
        item: &[usize],
        values: impl IntoIterator<Item = T>,
    ) -> Self {
        let values = Vec::from_iter(values);
        let shape = [&[values.len() / item.iter().product::<usize>()], item].concat();
        self.0.push((name.into(), T::TYPE, shape, cast_slice(&values).to_vec()));
        self
    }

    pub fn send(&self, output: &mut impl Write) -> Outcome {
        let mut views = Vec::new();
        for (name, number, shape, bytes) in &self.0 {
            views.push((name, TensorView::new(*number, shape.clone(), bytes)?));
        }
        let file = safetensors::serialize(views, None)?;
        output.write_all(&(file.len() as u64).to_le_bytes())?;
        output.write_all(&file)?;
        Ok(output.flush()?)
    }
}
