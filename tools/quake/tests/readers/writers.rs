//! Writes a .bsp and a .pk3 by their published layouts.

use miniz_oxide::deflate::compress_to_vec;

#[derive(Default)]
pub struct Bsp {
    pub lumps: [Vec<u8>; 17],
    /// The first surface and the first brush of the next model.
    firsts: [u32; 2],
}

impl Bsp {
    fn add(&mut self, lump: usize, words: &[u32]) -> u32 {
        self.lumps[lump].extend(words.iter().flat_map(|word| word.to_le_bytes()));
        (self.lumps[lump].len() / (4 * words.len()) - 1) as u32
    }

    pub fn shader(&mut self, name: &str, surface: u32, contents: u32) -> u32 {
        self.lumps[1].extend(format!("textures/{name:\0<55}").bytes());
        self.lumps[1].extend([surface, contents].map(u32::to_le_bytes).concat());
        (self.lumps[1].len() / 72 - 1) as u32
    }

    /// Its top has the second shader.
    pub fn brush(&mut self, min: [f32; 3], max: [f32; 3], [shader, top]: [u32; 2]) {
        let first = self.lumps[9].len() as u32 / 8;
        for side in 0..6 {
            let (axis, mut plane) = (side / 2, [0.0; 4]);
            (plane[axis], plane[3]) = if side % 2 == 0 { (-1.0, -min[axis]) } else { (1.0, max[axis]) };
            let plane = self.add(2, &plane.map(f32::to_bits));
            self.add(9, &[plane, if side == 5 { top } else { shader }]);
        }
        self.add(8, &[first, 6, shader]);
    }

    /// The same as `ARCH`. Type 2 is a patch, and 1 is a face that is only drawn.
    pub fn surface(&mut self, shader: u32, kind: u32) {
        let mut surface = [0; 26];
        surface[..5].copy_from_slice(&[shader, 0, kind, self.lumps[10].len() as u32 / 44, 9]);
        surface[24..].fill(3);
        for y in [0.0, 32.0, 64.0] {
            for [x, z] in [[-128.0, 0.0], [0.0, 256.0], [128.0, 0.0]] {
                self.add(10, &[x, y, z, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0].map(f32::to_bits));
            }
        }
        self.add(13, &surface);
    }

    /// Of all that was added since the last.
    pub fn model(&mut self) {
        let ([surface, brush], ends) = (self.firsts, [self.lumps[13].len() / 104, self.lumps[8].len() / 12]);
        self.firsts = ends.map(|end| end as u32);
        self.add(7, &[0, 0, 0, 0, 0, 0, surface, self.firsts[0] - surface, brush, self.firsts[1] - brush]);
    }

    pub fn bytes(&self) -> Vec<u8> {
        let (mut header, mut offset) = (b"IBSP\x2e\0\0\0".to_vec(), 144);
        for lump in &self.lumps {
            header.extend([offset, lump.len() as u32].map(u32::to_le_bytes).concat());
            offset += lump.len() as u32;
        }
        [header, self.lumps.concat()].concat()
    }

    /// A floor, an arch, and a door that is drawn about its origin.
    pub fn sample() -> Self {
        let mut bsp = Self::default();
        let [caulk, stone, oak] =
            [("common/caulk", 0x4a0), ("stone", 0), ("oak", 0)].map(|(name, surface)| bsp.shader(name, surface, 1));
        bsp.brush([-512.0, -256.0, -32.0], [512.0, 1024.0, 0.0], [caulk, stone]);
        bsp.surface(stone, 1);
        bsp.surface(stone, 2);
        bsp.model();
        bsp.brush([-32.0; 3], [32.0; 3], [oak; 2]);
        bsp.model();
        let door = r#"{ "classname" "func_door" "model" "*1" "origin" "64 96 32" }"#;
        bsp.lumps[0] = format!("{{ \"classname\" \"worldspawn\" }}\n{door}\n\0").into();
        bsp
    }
}

pub fn pk3(files: &[(&str, &[u8])], deflates: bool) -> Vec<u8> {
    let word = |number: usize| (number as u32).to_le_bytes();
    let (mut zip, mut directory) = (Vec::new(), Vec::new());
    for (name, bytes) in files {
        let packed = if deflates { compress_to_vec(bytes, 6) } else { bytes.to_vec() };
        let start = [20, 0, 0, 0, 8 * u8::from(deflates), 0, 0, 0, 0, 0];
        let sizes =
            [rawzip::crc32(bytes).to_le_bytes(), word(packed.len()), word(bytes.len()), word(name.len())].concat();
        directory
            .extend([&b"PK\x01\x02\x14\0"[..], &start, &sizes, &[0; 10], &word(zip.len()), name.as_bytes()].concat());
        zip.extend([&b"PK\x03\x04"[..], &start, &sizes, name.as_bytes(), &packed].concat());
    }
    let counts = word(files.len() * 0x1_0001);
    [&zip, &directory, &b"PK\x05\x06\0\0\0\0"[..], &counts, &word(directory.len()), &word(zip.len()), &[0; 2]].concat()
}
