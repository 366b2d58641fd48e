//! Reads lists of points: delimited text as spreadsheets save it, and TSPLIB.

use std::borrow::Cow;

use crate::input::{decode, grouped, limits};

/// Each point has two or three coordinates, and all have the same number.
pub type Points = Vec<Vec<f64>>;

pub fn read_points(name: &str, bytes: &[u8]) -> Result<Points, String> {
    let text = decode(bytes);
    let is_tsplib = name.to_ascii_lowercase().ends_with(".tsp") || text.contains("NODE_COORD_SECTION");
    let points = if is_tsplib { tsplib(&text) } else { delimited(&text) };
    match points {
        Ok(points) if points.is_empty() => {
            Err(format!("{name} has no points: it is empty, or not UTF-8 text in columns."))
        }
        Ok(points) if points.len() > limits::PLANE_NODES => {
            Err(format!("{name} has more points than the limit of {}.", grouped(limits::PLANE_NODES)))
        }
        other => other.map_err(|message| format!("{name} {message}.")),
    }
}

fn finite(text: &str) -> Option<f64> {
    text.parse::<f64>().ok().filter(|value| value.is_finite())
}

fn tsplib(text: &str) -> Result<Points, String> {
    let value = |key: &str| {
        text.lines().find_map(|line| line.trim().strip_prefix(key)).map(|rest| rest.trim_matches([' ', '\t', ':']))
    };
    match value("EDGE_WEIGHT_TYPE") {
        Some("EUC_2D") => {}
        Some("GEO") => return Err("holds geographic coordinates (GEO); only TSPLIB's EUC_2D is read".into()),
        other => {
            return Err(format!("has the edge weight type {:.40}; only EUC_2D is read", other.unwrap_or("(none)")));
        }
    }
    let rows =
        text.lines().map(str::trim).zip(1..).skip_while(|(row, _)| !row.starts_with("NODE_COORD_SECTION")).skip(1);
    let rows =
        rows.filter(|(row, _)| !row.is_empty()).take_while(|(row, _)| *row != "EOF" && !row.ends_with("_SECTION"));
    let point = |(row, line): (&str, usize)| {
        let point: Option<Vec<_>> = row.split_whitespace().skip(1).map(finite).collect();
        point.filter(|point| point.len() == 2).ok_or(format!("line {line}: expected a node's number, x and y"))
    };
    let points: Points = rows.take(limits::PLANE_NODES + 1).map(point).collect::<Result<_, _>>()?;
    match value("DIMENSION").and_then(|count| count.parse::<usize>().ok()) {
        Some(count) if count != points.len() && count <= limits::PLANE_NODES => {
            Err(format!("declares {count} nodes but lists {}", points.len()))
        }
        _ => Ok(points),
    }
}

struct Row {
    line: u64,
    cells: Vec<String>,
}

/// The comma comes last: in a file that uses another separator, it is the decimal mark.
const SEPARATORS: [u8; 3] = *b"\t;,";

/// Rows that a title may take up above the header or the first point.
const TITLE_ROWS: usize = 20;

fn rows(text: &str, separator: u8) -> impl Iterator<Item = Row> + '_ {
    let mut reader = csv::ReaderBuilder::new();
    reader.has_headers(false).flexible(true).delimiter(separator).trim(csv::Trim::All).comment(Some(b'#'));
    let records = reader.from_reader(text.as_bytes()).into_records().flatten();
    records.filter(|record| record.iter().any(|cell| !cell.is_empty())).map(|record| Row {
        line: record.position().map_or(0, csv::Position::line),
        cells: record.iter().map(|cell| cell.trim_matches('"').to_lowercase()).collect(),
    })
}

/// The reader skips a line that starts with `#`. This saves a spreadsheet's error, and a header such as `# id,x,y`.
fn unless_comment(line: &str) -> Cow<'_, str> {
    let Some(rest) = line.strip_prefix('#') else { return line.into() };
    let cells = |text: &str| text.split(SEPARATORS.map(char::from)).map(|cell| cell.trim().to_lowercase()).collect();
    let (marked, bare): (Vec<_>, Vec<_>) = (cells(line), cells(rest));
    if is_spreadsheet_error(&marked[0]) {
        format!(" {line}").into()
    } else if ["x", "y"].iter().all(|axis| bare.iter().any(|cell| cell.trim_matches('"') == *axis)) {
        rest.into()
    } else {
        line.into()
    }
}

/// Such as `#N/A`, `#DIV/0!` or `#NAME?`.
fn is_spreadsheet_error(cell: &str) -> bool {
    cell == "#n/a" || (cell.starts_with('#') && cell.ends_with(['!', '?']) && !cell.contains(' '))
}

fn number(cell: &str, separator: u8) -> Option<f64> {
    let cell = cell.replace('\u{2212}', "-");
    finite(&if separator == b',' { cell } else { cell.replacen(',', ".", 1) })
}

fn delimited(text: &str) -> Result<Points, String> {
    let text: &String = &text.split_inclusive(['\n', '\r']).map(unless_comment).collect();
    let Some((separator, Layout { first_row, columns })) = SEPARATORS.into_iter().find_map(|separator| {
        let top: Vec<_> = rows(text, separator).take(TITLE_ROWS).collect();
        Some((separator, Layout::find(&top, separator)?))
    }) else {
        return Ok(Points::new());
    };
    let columns = columns?;
    let point = |row: Row| {
        if let Some(label) =
            row.cells.iter().find(|cell| ["total", "totals", "sum", "grand total"].contains(&cell.as_str()))
        {
            return Err(format!(
                "line {}: a row labelled \"{label}\" may be a sum and not a node; remove or rename it",
                row.line
            ));
        }
        let coordinate = |(&column, axis): (&usize, char)| {
            let cell = row.cells.get(column).map_or("", String::as_str);
            number(cell, separator).ok_or(format!("line {}: {axis} is \"{cell:.40}\", which is not a number", row.line))
        };
        columns.iter().zip(['x', 'y', 'z']).map(coordinate).collect()
    };
    rows(text, separator).skip(first_row).take(limits::PLANE_NODES + 1).map(point).collect()
}

struct Layout {
    first_row: usize,
    /// Those of x, y and perhaps z.
    columns: Result<Vec<usize>, String>,
}

impl Layout {
    fn find(top: &[Row], separator: u8) -> Option<Self> {
        let by_header = top.iter().enumerate().find_map(|(index, row)| {
            let column =
                |axis: &str| row.cells.iter().position(|cell| cell.split([' ', '(', '[']).next() == Some(axis));
            let columns = [column("x")?, column("y")?].into_iter().chain(column("z")).collect();
            Some(Self { first_row: index + 1, columns: Ok(columns) })
        });
        by_header.or_else(|| top.iter().enumerate().find_map(|(index, row)| Self::in_order(index, row, separator)))
    }

    fn in_order(first_row: usize, row: &Row, separator: u8) -> Option<Self> {
        let is_coordinate = |cell: &str| number(cell, separator).is_some() || is_spreadsheet_error(cell);
        let columns: Vec<_> = (0..row.cells.len()).filter(|&at| is_coordinate(&row.cells[at])).collect();
        let columns = match columns.len() {
            0 | 1 => return None,
            2 | 3 => Ok(columns),
            count => Err(format!("line {} has {count} numbers: add a header that names x and y", row.line)),
        };
        Some(Self { first_row, columns })
    }
}
