//! The tables of a Quake III .bsp, read in place, with every reference checked.

use glam::DVec3;

/// In the order of the header.
const NAMES: [&str; 17] = [
    "entities",
    "shaders",
    "planes",
    "nodes",
    "leaves",
    "leaf surfaces",
    "leaf brushes",
    "models",
    "brushes",
    "brush sides",
    "vertices",
    "indices",
    "fogs",
    "surfaces",
    "lightmaps",
    "light grid",
    "visibility",
];

pub struct Lumps<'a> {
    pub entities: &'a [u8],
    pub shaders: Table<'a>,
    pub planes: Table<'a>,
    pub models: Table<'a>,
    pub brushes: Table<'a>,
    pub sides: Table<'a>,
    pub vertices: Table<'a>,
    pub surfaces: Table<'a>,
}

pub struct Table<'a> {
    name: &'static str,
    bytes: &'a [u8],
    record_bytes: usize,
}

/// Its fields are words of four bytes.
#[derive(Clone, Copy)]
pub struct Record<'a>(pub &'a [u8]);

impl<'a> Lumps<'a> {
    pub fn new(bytes: &'a [u8]) -> Result<Self, String> {
        check_kind(bytes)?;
        let header = Record(bytes.get(8..8 + 8 * NAMES.len()).ok_or("is cut short in its header")?);
        let lump = |index: usize| match header.index(2 * index + 1) {
            0 => Some(&bytes[..0]),
            length => bytes.get(header.index(2 * index)..)?.get(..length),
        };
        // Lumps lie in any order, and the cut is in the first that is not whole.
        if let Some(cut) =
            (0..NAMES.len()).filter(|&index| lump(index).is_none()).min_by_key(|index| header.word(2 * index))
        {
            return Err(format!("is cut short in its {} lump", NAMES[cut]));
        }
        let table = |index: usize, record_bytes: usize| {
            let (name, bytes) = (NAMES[index], lump(index).unwrap_or_default());
            if bytes.len().is_multiple_of(record_bytes) {
                Ok(Table { name, bytes, record_bytes })
            } else {
                Err(format!("is damaged: its {name} lump ends in the middle of a record"))
            }
        };
        Ok(Self {
            entities: lump(0).and_then(|text| text.split(|&byte| byte == 0).next()).unwrap_or_default(),
            shaders: table(1, 72)?,
            planes: table(2, 16)?,
            models: table(7, 40)?,
            brushes: table(8, 12)?,
            sides: table(9, 8)?,
            vertices: table(10, 44)?,
            surfaces: table(13, 104)?,
        })
    }
}

fn check_kind(bytes: &[u8]) -> Result<(), String> {
    let start = bytes.get(..8).ok_or("is cut short in its header")?;
    let game = match (&start[..4], Record(start).word(1)) {
        (b"IBSP", 46 | 47) => return Ok(()),
        (b"IBSP", 38) | (b"QBSP", _) => "Quake II".into(),
        (b"IBSP", version) => format!("IBSP version {version}"),
        ([29, 0, 0, 0] | b"BSP2" | b"2PSB", _) => "Quake".into(),
        ([30, 0, 0, 0], _) => "Half-Life".into(),
        (b"VBSP", _) => "Source".into(),
        (b"RBSP", _) => "Raven".into(),
        (b"FBSP", _) => "Qfusion".into(),
        _ => return Err("does not start as a .bsp does".into()),
    };
    Err(format!("is in the {game} format, and only Quake III's .bsp is read: open the map's .map instead"))
}

impl<'a> Table<'a> {
    pub fn get(&self, index: usize) -> Result<Record<'a>, String> {
        self.slice(index, 1).map(Record)
    }

    pub fn range(&self, first: usize, count: usize) -> Result<impl Iterator<Item = Record<'a>> + use<'a>, String> {
        Ok(self.slice(first, count)?.chunks_exact(self.record_bytes).map(Record))
    }

    fn slice(&self, first: usize, count: usize) -> Result<&'a [u8], String> {
        let (name, held) = (self.name, self.bytes.len() / self.record_bytes);
        match first.checked_add(count) {
            _ if count == 0 => Ok(&[]),
            Some(end) if end <= held => Ok(&self.bytes[first * self.record_bytes..end * self.record_bytes]),
            _ => Err(format!("is damaged: it refers past the end of its {name} lump, which holds {held}")),
        }
    }
}

impl Record<'_> {
    pub fn word(self, word: usize) -> u32 {
        u32::from_le_bytes(self.0.as_chunks().0[word])
    }

    /// One that is negative in the file comes out too large for any table.
    pub fn index(self, word: usize) -> usize {
        self.word(word) as usize
    }

    pub fn float(self, word: usize) -> f64 {
        f32::from_bits(self.word(word)).into()
    }

    /// The first three words.
    pub fn vector(self) -> DVec3 {
        DVec3::new(self.float(0), self.float(1), self.float(2))
    }
}
