//! How a request is declared, and how it is filled from named values.
//!
//! Each job declares its request once, with `request!`. The routes and Python turn their input into [`Fields`] and
//! read the request from those. The command line fills the struct itself. The npm package's types are generated from
//! the same declaration. Whoever made it, the request is then checked by its job alone.
//!
//! This is not serde's derive, because an error must stay a typed cause with its field, to be worded in either language.

mod board;
mod field;
mod value;

pub use board::{BoardInput, CellFields, Mark, Start};
pub use field::{Field, MovesInput, OwnValues};
pub(crate) use field::{named_field, within};
pub use value::Value;

use crate::error::Error;
use crate::messages::Cause;

/// The named values that a caller gave. Each is taken out as it is read, so a misspelt one is left over.
#[derive(Default)]
pub struct Fields(Vec<(String, Value)>);

impl Fields {
    pub fn insert(&mut self, name: String, value: Value) {
        self.0.push((name, value));
    }

    /// A field that was left out, or is null, has its type's default.
    pub fn take<T: Field + Default>(&mut self, name: &'static str) -> Result<T, Error> {
        match self.remove(name) {
            None | Some(Value::Null) => Ok(T::default()),
            Some(value) => T::read(value).map_err(|error| error.in_setting(name)),
        }
    }

    fn remove(&mut self, name: &str) -> Option<Value> {
        let place = self.0.iter().position(|(given, _)| given == name)?;
        Some(self.0.remove(place).1)
    }

    /// Refuses a field that no request has taken.
    pub fn finish(self) -> Result<(), Error> {
        match self.0.first() {
            Some((name, _)) => Err(Cause::NoSuchField { name: name.chars().take(40).collect() }.into()),
            None => Ok(()),
        }
    }
}

/// One field, for the generated TypeScript.
#[cfg(test)]
pub(crate) struct FieldType {
    pub(crate) name: &'static str,
    pub(crate) doc: &'static str,
    pub(crate) typescript: String,
}

/// Declares a struct whose `read` fills it from [`Fields`].
///
/// - The first block has the fields, under the names that callers use.
/// - `with` has groups of fields that several requests share. A caller gives them like any other.
/// - `local` has what only the front end may set, such as a file's path.
macro_rules! request {
    (
        $(#[$meta:meta])*
        $name:ident { $($(#[doc = $doc:literal])* $field:ident: $type:ty,)* }
        $(with { $($group:ident: $group_type:ty,)* })?
        $(local { $($(#[$local_meta:meta])* $local:ident: $local_type:ty,)* })?
    ) => {
        $(#[$meta])*
        #[derive(Clone, Default)]
        pub struct $name {
            $($(#[doc = $doc])* pub $field: $type,)*
            $($(pub $group: $group_type,)*)?
            $($($(#[$local_meta])* pub $local: $local_type,)*)?
        }

        impl $name {
            pub fn read(fields: &mut $crate::request::Fields) -> Result<Self, $crate::Error> {
                Ok(Self {
                    $($field: fields.take(stringify!($field))?,)*
                    $($($group: <$group_type>::read(fields)?,)*)?
                    $($($local: <$local_type>::default(),)*)?
                })
            }

            #[cfg(test)]
            #[allow(dead_code, reason = "a job without a route has no TypeScript")]
            pub(crate) fn field_types() -> Vec<$crate::request::FieldType> {
                let own = vec![$($crate::request::FieldType {
                    name: stringify!($field),
                    doc: concat!($($doc),*),
                    typescript: <$type as $crate::request::Field>::typescript(),
                }),*];
                [own $($(, <$group_type>::field_types())*)?].into_iter().flatten().collect()
            }
        }
    };
}
pub(crate) use request;
