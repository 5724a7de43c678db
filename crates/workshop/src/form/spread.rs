//! From a file's values to a form's fields.

use toml::{Table, Value};

use super::{Fields, Shape, Spec};

pub(crate) fn spread(specs: &[Spec], table: &Table) -> Fields {
    let mut fields = Fields::new();
    keys(specs, table, "", &mut fields);
    fields
}

fn keys(specs: &[Spec], table: &Table, prefix: &str, fields: &mut Fields) {
    for (spec, value) in specs.iter().filter_map(|spec| Some((spec, table.get(spec.key)?))) {
        let name = format!("{prefix}{}", spec.key);
        let mut items = |specs: &[Spec], items: Vec<Table>| {
            for (nth, item) in items.iter().enumerate() {
                let is_mixed = matches!(spec.shape, Shape::Mixed(_));
                let key = item.keys().next().filter(|_| is_mixed).cloned().unwrap_or_default();
                fields.insert(format!("{name}.{nth}.{}", Spec::ITEM), key);
                keys(specs, item, &format!("{name}.{nth}."), fields);
            }
        };
        match (&spec.shape, value) {
            (Shape::List(_, specs) | Shape::Mixed(specs), Value::Array(list)) => {
                items(specs, list.iter().filter_map(Value::as_table).cloned().collect());
            }
            (Shape::Pairs(_, specs), Value::Table(pairs)) => {
                items(specs, pairs.clone().into_iter().map(pair).collect())
            }
            (Shape::Group(specs), Value::Table(group)) => keys(specs, group, &format!("{name}."), fields),
            (Shape::Several(_), Value::Array(chosen)) => {
                fields.extend(chosen.iter().map(|value| (format!("{name}.{}", typed(value, "")), "on".into())));
            }
            (Shape::Flag, Value::Boolean(false)) | (Shape::Dormant, _) => {}
            (shape, _) => {
                let text = match shape {
                    Shape::Hidden => value.to_string(),
                    Shape::Range => typed(value, " to "),
                    Shape::Lines => typed(value, "\n"),
                    Shape::Words if typed(value, "").contains(',') => typed(value, "; ") + ";",
                    _ => typed(value, ", "),
                };
                fields.insert(name, text);
            }
        }
    }
}

fn pair((key, value): (String, Value)) -> Table {
    Table::from_iter([("key".into(), key.into()), ("value".into(), value)])
}

/// A value as a person would type it, with `between` the items of a list.
fn typed(value: &Value, between: &str) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Boolean(flag) => if *flag { "yes" } else { "no" }.into(),
        Value::Array(items) => items.iter().map(|item| typed(item, between)).collect::<Vec<_>>().join(between),
        other => other.to_string(),
    }
}
