//! A slice's file: a header with the codes and each page's length and checksum, then the pages.

use std::path::Path;

use kingmoot_files::Format;

use super::code::{CONTEXTS, Decoder, Word};
use super::{Cell, PAGE_SIDE, Slice, Stream, runs};
use crate::cache::{PageCache, Source};
use crate::seal::{sealed, take, unsealed};
use crate::{Fault, TableError};

const FORMAT: Format = Format { mark: "KMOOTSLC", version: 1 };
const MAGIC: &[u8] = FORMAT.mark.as_bytes();
/// The magic, the version, the length of the rest of the header, and their checksum.
const PREFACE_BYTES: usize = 8 + 4 + 4 + 4;

/// One stream of one half, ready to be written.
pub struct Packed {
    pub codes: [Vec<Word>; CONTEXTS],
    pub pages: Vec<Vec<u8>>,
}

fn name_bytes(slice: Slice) -> Vec<u8> {
    slice.groups().iter().flat_map(|group| [group.kings, group.men, group.advance]).collect()
}

/// A whole file, from each half's two streams.
pub fn assemble(slice: Slice, streams: &[Packed]) -> Vec<u8> {
    let mut header = name_bytes(slice);
    for Packed { codes, pages } in streams {
        for words in codes {
            header.extend((words.len() as u16).to_le_bytes());
            for &(token, bits) in words {
                header.extend(token.to_le_bytes());
                header.push(bits);
            }
        }
        for page in pages {
            header.extend((page.len() as u32).to_le_bytes());
            header.extend(crc32fast::hash(page).to_le_bytes());
        }
    }
    let header = sealed(header);
    let length = (header.len() as u32).to_le_bytes();
    let mut file = sealed([&FORMAT.head()[..], &length].concat());
    file.extend(header);
    streams.iter().flat_map(|stream| &stream.pages).for_each(|page| file.extend(page));
    file
}

#[derive(Clone, Copy)]
struct Page {
    start: u64,
    length: u32,
    checksum: u32,
}

struct OpenStream {
    decoder: Decoder,
    first_page: usize,
    bands: usize,
}

/// The checksums are those of when it was opened, so no later change to the file can pass.
pub struct SliceFile {
    pub source: Source,
    streams: Vec<OpenStream>,
    pages: Vec<Page>,
}

impl SliceFile {
    /// The slice in a folder, or `None` if the folder has no such file.
    pub fn open(folder: &Path, slice: Slice) -> Result<Option<Self>, TableError> {
        let Some(source) = Source::find(&slice.path(folder))? else { return Ok(None) };
        let (streams, pages) = read_header(&source, slice).map_err(|fault| source.error(fault))?;
        Ok(Some(Self { source, streams, pages }))
    }

    fn stream(&self, half: usize, stream: Stream) -> &OpenStream {
        &self.streams[2 * half + stream as usize]
    }

    /// A cell's symbol. `key` is the file's number in the cache.
    #[inline]
    pub fn symbol(
        &self,
        (half, stream): (usize, Stream),
        Cell { row, column }: Cell,
        (cache, key): (&PageCache, u32),
    ) -> Result<u8, Fault> {
        let stream = self.stream(half, stream);
        let number = stream.first_page + column / PAGE_SIDE * stream.bands + row / PAGE_SIDE;
        let page = cache.get_or_read((key, number as u32), || self.read(number, 1))?;
        let cell = row % PAGE_SIDE * PAGE_SIDE + column % PAGE_SIDE;
        runs::symbol(&page, &stream.decoder, cell as u32).ok_or(Fault::Damaged)
    }

    /// Each bit of the symbols in 512 columns, row by row.
    #[inline(always)]
    pub fn unpack<const BITS: usize>(
        &self,
        (half, stream): (usize, Stream),
        (strip, rows): (usize, usize),
    ) -> Result<Vec<[u64; BITS]>, TableError> {
        let stream = self.stream(half, stream);
        let first = stream.first_page + strip * stream.bands;
        let bytes = self.read(first, stream.bands).map_err(|fault| self.source.error(fault))?;
        let (mut rest, mut words) = (&bytes[..], vec![[0; BITS]; rows * PAGE_SIDE / 64]);
        for (page, words) in
            self.pages[first..].iter().zip(words.chunks_mut(super::PAGE_CELLS / 64))
        {
            let page = rest.split_off(..page.length as usize);
            if page.and_then(|page| runs::unpack(page, &stream.decoder, words)).is_none() {
                return Err(self.source.error(Fault::Damaged));
            }
        }
        Ok(words)
    }

    /// Tests every page's checksum now, and says whether all pass.
    pub fn is_whole(&self) -> bool {
        self.source.attempt(|| self.read(0, self.pages.len())).is_some()
    }

    /// Reads some pages in a row, and tests their checksums.
    fn read(&self, first: usize, count: usize) -> Result<Vec<u8>, Fault> {
        let pages = &self.pages[first..][..count];
        let length = pages.iter().map(|page| page.length as usize).sum();
        let bytes = self.source.read(pages[0].start, length)?;
        let is_sound = pages.iter().all(|page| {
            let page_bytes =
                &bytes[(page.start - pages[0].start) as usize..][..page.length as usize];
            crc32fast::hash(page_bytes) == page.checksum
        });
        if is_sound { Ok(bytes) } else { Err(Fault::Damaged) }
    }
}

/// The length of the header after the preface.
fn read_preface(source: &Source) -> Result<usize, Fault> {
    let preface = source.read(0, source.size.min(PREFACE_BYTES as u64) as usize)?;
    if !preface.starts_with(MAGIC) && !MAGIC.starts_with(&preface) {
        return Err(Fault::NotATable);
    } else if preface.len() < PREFACE_BYTES {
        return Err(Fault::CutShort);
    }
    let mut rest = &unsealed(&preface)?[MAGIC.len()..];
    let [version, length] = [take(&mut rest)?, take(&mut rest)?].map(u32::from_le_bytes);
    FORMAT.admit(version)?;
    if PREFACE_BYTES as u64 + u64::from(length) > source.size {
        return Err(Fault::CutShort);
    }
    Ok(length as usize)
}

fn read_header(source: &Source, slice: Slice) -> Result<(Vec<OpenStream>, Vec<Page>), Fault> {
    let header = source.read(PREFACE_BYTES as u64, read_preface(source)?)?;
    let mut rest =
        unsealed(&header)?.strip_prefix(&name_bytes(slice)[..]).ok_or(Fault::Misnamed)?;
    let (mut streams, mut pages) = (Vec::new(), Vec::new());
    let mut start = (PREFACE_BYTES + header.len()) as u64;
    for half in slice.halves().into_iter().flat_map(|half| [half; 2]) {
        let mut codes = [const { Vec::new() }; CONTEXTS];
        for words in &mut codes {
            for _ in 0..u16::from_le_bytes(take(&mut rest)?) {
                let [low, high, bits] = take(&mut rest)?;
                words.push((u16::from_le_bytes([low, high]), bits));
            }
        }
        let decoder = Decoder::new(&codes).ok_or(Fault::Damaged)?;
        streams.push(OpenStream { decoder, first_page: pages.len(), bands: half.bands() });
        for _ in 0..half.pages() {
            let [length, checksum] = [take(&mut rest)?, take(&mut rest)?].map(u32::from_le_bytes);
            pages.push(Page { start, length, checksum });
            start += u64::from(length);
        }
    }
    match start.cmp(&source.size) {
        std::cmp::Ordering::Greater => Err(Fault::CutShort),
        std::cmp::Ordering::Equal if rest.is_empty() => Ok((streams, pages)),
        _ => Err(Fault::Damaged),
    }
}
