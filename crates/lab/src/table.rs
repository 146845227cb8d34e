//! Columns of text.

/// Lines up rows under their headings, with a line end after each. A heading that starts with `>`
/// sets its column to the right.
pub(crate) fn table<const N: usize>(
    headings: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> String {
    let top = headings.map(|heading| heading.trim_start_matches('>').to_string());
    let rows: Vec<[String; N]> = [top].into_iter().chain(rows).collect();
    let widths: [usize; N] = std::array::from_fn(|column| {
        rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0)
    });
    let line = |row: &[String; N]| {
        let cells: [String; N] = std::array::from_fn(|column| {
            let (cell, width) = (&row[column], widths[column]);
            if headings[column].starts_with('>') {
                format!("{cell:>width$}")
            } else {
                format!("{cell:<width$}")
            }
        });
        format!("{}\n", cells.join("  ").trim_end())
    };
    rows.iter().map(line).collect()
}
