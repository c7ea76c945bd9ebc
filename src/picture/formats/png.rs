//! Drawings as PNG, with the resolution that prints them at their size.

use png::{ColorType, Compression, Encoder, EncodingError, PixelDimensions, Unit};

use super::raster::{pixels, resolution};
use crate::budget::{Meter, Stop};
use crate::picture::Drawing;
use crate::picture::errors::EncodingFailed;
use crate::picture::font::Shaper;

const PIXELS_PER_MILLIMETRE: f64 = 8.0;
pub const MOST_PIXELS: f64 = 25e6;

/// From so many pixels on, a smaller file is not worth the wait.
const MANY_PIXELS: usize = 2_500_000;

pub fn write(
    drawing: &Drawing,
    most_pixels: f64,
    shaper: &Shaper,
    meter: &mut Meter,
) -> Result<Vec<u8>, Stop> {
    let (scale, area) = resolution(drawing, PIXELS_PER_MILLIMETRE, most_pixels);
    let pixels = pixels(drawing.items.iter().map(|item| &item.shape), scale, area, shaper, meter)?;
    let per_metre = (1000.0 * scale).round() as u32;

    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes, area.size[0], area.size[1]);
    encoder.set_color(ColorType::Rgb);
    encoder.set_compression(if pixels.len() < MANY_PIXELS {
        Compression::Balanced
    } else {
        Compression::Fast
    });
    encoder.set_pixel_dims(Some(PixelDimensions {
        xppu: per_metre,
        yppu: per_metre,
        unit: Unit::Meter,
    }));

    let encode = || -> Result<(), EncodingError> {
        let mut writer = encoder.write_header()?;
        writer.write_image_data(pixels.as_flattened())?;
        writer.finish()
    };
    encode().map_err(|error| Stop::io(EncodingFailed::Png(error)))?;
    Ok(bytes)
}
