//! Splits the text of a .map, or of a .bsp's entities, into words, strings and brackets.

use super::limits;

pub struct Tokens<'a> {
    rest: &'a [u8],
    pub line: usize,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        Self { rest: text.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(text), line: 1 }
    }

    /// The first byte of the next token.
    pub fn peek(&mut self) -> Option<u8> {
        loop {
            let passed = match self.rest {
                [..=b' ', ..] => 1,
                [b'/', b'/', ..] | [b';', ..] => self.until(|byte| byte == b'\n'),
                [b'/', b'*', rest @ ..] => {
                    rest.windows(2).position(|pair| pair == b"*/").map_or(self.rest.len(), |end| end + 4)
                }
                _ => return self.rest.first().copied(),
            };
            self.take(passed);
        }
    }

    /// Takes the bracket if it is next.
    pub fn eat(&mut self, bracket: u8) -> bool {
        let is_next = self.peek() == Some(bracket);
        self.take(usize::from(is_next));
        is_next
    }

    pub fn expect(&mut self, bracket: u8) -> Result<(), String> {
        if self.eat(bracket) { Ok(()) } else { Err(self.unexpected(&format!("\"{}\"", char::from(bracket)))) }
    }

    pub fn unexpected(&mut self, wanted: &str) -> String {
        if self.peek().is_none() {
            return format!("the text ends where {wanted} should be");
        }
        let found: String = decoded(&self.rest[..self.until(|byte| byte <= b' ')]).chars().take(20).collect();
        format!("{found:?} is where {wanted} should be")
    }

    /// A string in quotes, or all up to the next space: a texture's name may hold any bracket.
    pub fn text(&mut self) -> Result<String, String> {
        match self.peek() {
            None => Err(self.unexpected("a name")),
            Some(b'"') => self.quoted(),
            Some(_) => Ok(decoded(self.take(self.until(|byte| byte <= b' ')))),
        }
    }

    fn quoted(&mut self) -> Result<String, String> {
        // TrenchBroom escapes a quote with a backslash, and other editors end a folder's name with one.
        let is_end = |at: usize| {
            let is_last = matches!(self.rest.get(at + 1), None | Some(b'\r' | b'\n' | b'}'));
            self.rest[at] == b'"' && (self.rest[at - 1] != b'\\' || is_last)
        };
        let end = (1..self.rest.len()).find(|&at| is_end(at)).ok_or("a quote is not closed")?;
        Ok(decoded(&self.take(end + 1)[1..end]))
    }

    pub fn number(&mut self) -> Result<f64, String> {
        self.try_number().ok_or_else(|| self.unexpected("a number"))
    }

    /// Takes a number if one is next.
    pub fn try_number(&mut self) -> Option<f64> {
        self.peek()?;
        let length = self.until(|byte| byte <= b' ' || b"()[]{}/".contains(&byte));
        let number = str::from_utf8(&self.rest[..length]).ok()?.parse().ok()?;
        self.take(length);
        Some(number)
    }

    fn until(&self, is_end: impl Fn(u8) -> bool) -> usize {
        self.rest.iter().position(|&byte| is_end(byte)).unwrap_or(self.rest.len())
    }

    fn take(&mut self, length: usize) -> &'a [u8] {
        let (taken, rest) = self.rest.split_at(length);
        self.line += taken.iter().filter(|&&byte| byte == b'\n').count();
        self.rest = rest;
        taken
    }
}

/// UTF-8 if it is that, and otherwise Latin-1.
pub fn decoded(bytes: &[u8]) -> String {
    match str::from_utf8(bytes) {
        Ok(text) => text.chars().take(limits::TEXT).collect(),
        Err(_) => bytes.iter().take(limits::TEXT).copied().map(char::from).collect(),
    }
}
