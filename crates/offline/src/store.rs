//! Games and the library in IndexedDB. Each method is one transaction of `worker/store.js`.

use galloper_game::Caption;
use galloper_web::{Listing, Shelved, Store, StoreError};
use send_wrapper::SendWrapper;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

mod js {
    use wasm_bindgen::prelude::*;

    // An id crosses as a number, since IndexedDB takes no BigInt for a key.
    #[wasm_bindgen(raw_module = "./store.js")]
    extern "C" {
        #[wasm_bindgen(catch)]
        pub(super) async fn list() -> Result<JsValue, JsValue>;
        #[wasm_bindgen(catch)]
        pub(super) async fn records(id: f64) -> Result<JsValue, JsValue>;
        #[wasm_bindgen(catch)]
        pub(super) async fn create(
            name: &str,
            title: &str,
            progress: &str,
            records: Vec<String>,
        ) -> Result<JsValue, JsValue>;
        #[wasm_bindgen(catch)]
        pub(super) async fn append(
            id: f64,
            revision: usize,
            title: &str,
            progress: &str,
            record: &str,
        ) -> Result<JsValue, JsValue>;
        #[wasm_bindgen(catch)]
        pub(super) async fn remove(id: f64) -> Result<JsValue, JsValue>;
        #[wasm_bindgen(catch)]
        pub(super) async fn library() -> Result<JsValue, JsValue>;
        #[wasm_bindgen(catch)]
        pub(super) async fn work(id: f64) -> Result<JsValue, JsValue>;
        #[wasm_bindgen(catch)]
        pub(super) async fn shelve(
            id: Option<f64>,
            revision: usize,
            kind: &str,
            title: &str,
            record: &str,
        ) -> Result<JsValue, JsValue>;
        #[wasm_bindgen(catch)]
        pub(super) async fn discard(id: f64) -> Result<JsValue, JsValue>;
    }
}

pub(crate) struct IndexedDb;

#[derive(Deserialize)]
struct Game {
    id: i64,
    name: String,
    revision: usize,
    title: String,
    progress: String,
    day: String,
}

#[derive(Deserialize)]
struct Work {
    id: i64,
    revision: usize,
    kind: String,
    title: String,
}

/// What a transaction came to. A worker has one thread, so its future is never really sent.
fn outcome<T: DeserializeOwned>(
    transaction: impl Future<Output = Result<JsValue, JsValue>>,
) -> impl Future<Output = Result<T, StoreError>> + Send {
    SendWrapper::new(async {
        let value = transaction.await.map_err(|why| StoreError::Failed(why.as_string().unwrap_or_default()))?;
        serde_wasm_bindgen::from_value(value)
            .map_err(|_| StoreError::Failed("this browser's storage is damaged".into()))
    })
}

impl Store for IndexedDb {
    async fn list(&self) -> Result<Vec<Listing>, StoreError> {
        let listing = |Game { id, name, revision, title, progress, day }| Listing {
            id,
            name,
            revision,
            caption: Caption { title, progress },
            played: day,
        };
        Ok(outcome::<Vec<_>>(js::list()).await?.into_iter().map(listing).collect())
    }

    async fn records(&self, id: i64) -> Result<Vec<String>, StoreError> {
        outcome(js::records(id as f64)).await
    }

    async fn create(&self, name: &str, caption: &Caption, records: &[String]) -> Result<i64, StoreError> {
        let id: Option<i64> = outcome(js::create(name, &caption.title, &caption.progress, records.to_vec())).await?;
        id.ok_or_else(|| StoreError::Taken(name.into()))
    }

    async fn append(&self, id: i64, revision: usize, caption: &Caption, record: &str) -> Result<(), StoreError> {
        let appended = outcome(js::append(id as f64, revision, &caption.title, &caption.progress, record)).await?;
        if appended { Ok(()) } else { Err(StoreError::Stale) }
    }

    async fn remove(&self, id: i64) -> Result<(), StoreError> {
        outcome(js::remove(id as f64)).await
    }

    async fn library(&self) -> Result<Vec<Shelved>, StoreError> {
        let shelved = |Work { id, revision, kind, title }| Shelved { id, revision, kind, title };
        Ok(outcome::<Vec<_>>(js::library()).await?.into_iter().map(shelved).collect())
    }

    async fn work(&self, id: i64) -> Result<Option<(usize, String)>, StoreError> {
        outcome(js::work(id as f64)).await
    }

    async fn shelve(
        &self,
        replacing: Option<(i64, usize)>,
        kind: &str,
        title: &str,
        record: &str,
    ) -> Result<i64, StoreError> {
        let (id, revision) = replacing.map_or((None, 0), |(id, revision)| (Some(id as f64), revision));
        outcome::<Option<i64>>(js::shelve(id, revision, kind, title, record)).await?.ok_or(StoreError::Stale)
    }

    async fn discard(&self, id: i64) -> Result<(), StoreError> {
        outcome(js::discard(id as f64)).await
    }
}
