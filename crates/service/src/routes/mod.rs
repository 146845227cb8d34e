//! Every request that both doors answer. `docs/reference/server.md` describes them.

pub mod explorer;
pub mod files;
pub mod learn;
mod openings;
pub mod review;
mod rules;
mod saved;
mod sharing;
mod thinking;

use std::sync::LazyLock;

use crate::collections::CollectionCard;
use crate::limits::{COLLECTION_BYTES, FILE_BYTES, PROBLEM_BYTES, WORK_BYTES};
use crate::route::Route;
use crate::store::{Document, FOLDERS, ModelCard, PROGRESS_FOLDER, PlayedGame};
use crate::study::Study;

const COLLECTIONS: &[&str] = &[CollectionCard::FOLDER];
const EXPLORED: &[&str] = &[CollectionCard::FOLDER, PlayedGame::FOLDER];
const GAMES: &[&str] = &[PlayedGame::FOLDER];
const STUDIES: &[&str] = &[Study::FOLDER];
const MODELS: &[&str] = &[ModelCard::FOLDER];
const LEARN: &[&str] = &[PROGRESS_FOLDER];

/// The table of requests.
pub static ROUTES: LazyLock<Vec<Route>> = LazyLock::new(|| {
    let collection = ("a collection", COLLECTION_BYTES);
    let problems = ("a file of problems", PROBLEM_BYTES);
    let progress = ("a file of progress", FILE_BYTES);
    vec![
        Route::json("POST position", rules::position),
        Route::json("POST move", rules::typed_move),
        Route::json("POST fen", rules::fen),
        Route::plain("GET ballots", openings::ballots),
        Route::json("POST deal", openings::deal).job(),
        Route::json("POST explorer", explorer::explore).reading(EXPLORED),
        Route::json("POST explorer/game", explorer::game).reading(COLLECTIONS),
        Route::json("POST refutation", explorer::refutation).job(),
        Route::json("POST preparation", explorer::prepare).job(),
        Route::plain("GET collections", saved::list::<CollectionCard>).reading(COLLECTIONS),
        Route::plain("DELETE collections/{id}", saved::delete::<CollectionCard>)
            .writing(COLLECTIONS),
        Route::file("POST collections/named/{name}", collection, explorer::add_collection)
            .writing(COLLECTIONS)
            .job(),
        Route::file("POST collections/{id}", collection, saved::replace_collection)
            .writing(COLLECTIONS)
            .job(),
        Route::json("POST reply", thinking::reply).reading(MODELS).job(),
        Route::json("POST draw", thinking::draw).job(),
        Route::stream("POST analysis", thinking::analysis),
        Route::json("POST verdict", review::verdict).job(),
        Route::stream("POST review", review::review),
        Route::json("POST story", review::story),
        Route::json("POST tree", files::tree),
        Route::file("POST pdn/list", ("a PDN file", FILE_BYTES), files::list).job(),
        Route::json("POST pdn/read", files::read).job(),
        Route::json("POST pdn/export", files::export),
        Route::plain("GET games", saved::list::<PlayedGame>).reading(GAMES),
        Route::json("POST games", saved::save::<PlayedGame>).writing(GAMES),
        Route::plain("GET games/{id}", saved::load::<PlayedGame>).reading(GAMES),
        Route::plain("DELETE games/{id}", saved::delete::<PlayedGame>).writing(GAMES),
        Route::plain("GET studies", saved::list::<Study>).reading(STUDIES),
        Route::json("POST studies", saved::save::<Study>).writing(STUDIES),
        Route::json("POST studies/find", files::find).reading(STUDIES),
        Route::plain("GET studies/{id}", saved::load::<Study>).reading(STUDIES),
        Route::plain("DELETE studies/{id}", saved::delete::<Study>).writing(STUDIES),
        Route::plain("GET models", saved::list::<ModelCard>).reading(MODELS),
        Route::plain("DELETE models/{id}", saved::delete_model).writing(MODELS),
        Route::plain("GET training", saved::training),
        Route::json("POST training", saved::train).writing(MODELS),
        Route::plain("DELETE training", saved::stop_training).writing(MODELS),
        Route::plain("GET learn/syllabus", learn::syllabus),
        Route::json("POST learn/task", learn::task),
        Route::json("POST learn/try", learn::judge).job(),
        Route::json("POST learn/hints", learn::hints).job(),
        Route::json("POST learn/puzzle", learn::next_puzzle).reading(LEARN),
        Route::file("POST learn/problems", problems, learn::problems).job(),
        Route::json("POST learn/problem", learn::problem).job(),
        Route::json("POST learn/progress", learn::progress).writing(LEARN),
        Route::json("POST learn/export", learn::export).reading(LEARN),
        Route::file("POST learn/import", progress, learn::import).writing(LEARN),
        Route::json("POST learn/puzzle-id", sharing::puzzle_id),
        Route::json("POST link/write", sharing::write_link),
        Route::json("POST link/read", sharing::read_link),
        Route::json("POST work/export", sharing::export).reading(&FOLDERS).job(),
        // It is no job, since a browser keeps other tabs from saving only during the rest.
        Route::file("POST work/import", ("a file of work", WORK_BYTES), sharing::import)
            .writing(&FOLDERS),
    ]
});
