//! The first steps, for a child or a newcomer. The pupil is Red, at the foot of the board.

use std::collections::BTreeSet;

use super::exercise::{Exercise, Goal, Step};

const START: &str = "B:W21-32:B1-12";

pub const ALL: &[Step] = &[
    Step { name: "moving", title: "Moving", summary: "One square forwards", exercises: MOVING },
    Step { name: "jumping", title: "Jumping", summary: "How to take a piece", exercises: JUMPING },
    Step {
        name: "forced-jump",
        title: "The forced jump",
        summary: "If you can jump, you must",
        exercises: FORCED_JUMP,
    },
    Step { name: "kings", title: "Kings", summary: "Forwards and backwards", exercises: KINGS },
    Step {
        name: "staying-safe",
        title: "Staying safe",
        summary: "Look before you move",
        exercises: STAYING_SAFE,
    },
    Step { name: "winning", title: "Winning", summary: "Take all, or block", exercises: WINNING },
    Step {
        name: "numbers",
        title: "The square numbers",
        summary: "Read and write moves",
        exercises: NUMBERS,
    },
    Step { name: "shots", title: "First shots", summary: "Give one, take two", exercises: SHOTS },
];

/// Whether the exercises that are `done`, counted from 0, are all that a step has.
pub fn is_finished(name: &str, done: &BTreeSet<usize>) -> bool {
    let step = ALL.iter().find(|step| step.name == name);
    step.is_some_and(|step| (0..step.exercises.len()).all(|place| done.contains(&place)))
}

const MOVING: &[Exercise] = &[
    Exercise {
        fen: "B:W30:B11",
        task: "Move your red piece to the blue square.",
        note: "Your pieces are called men. A man moves one square forwards, on a slant. Pick it, and then pick where it goes.",
        goal: Goal::Reach(15),
        praise: "That is how a man moves.",
    },
    Exercise {
        fen: "B:W29,32:B2,7,12",
        task: "Which man can reach the blue square? Move it there.",
        note: "Men stay on the dark squares, and never go backwards.",
        goal: Goal::Reach(10),
        praise: "It was the only man that was one step away.",
    },
    Exercise {
        fen: START,
        task: "Start a game: make any move.",
        note: "Each side starts with twelve men. Red moves first, and then you take turns. A man can only step onto an empty square.",
        goal: Goal::Move,
        praise: "The game has begun.",
    },
];

const JUMPING: &[Exercise] = &[
    Exercise {
        fen: "B:W15,30:B10",
        task: "Jump over the white man next to yours.",
        note: "You take a piece by jumping over it, onto the empty square just behind it.",
        goal: Goal::Take(1),
        praise: "The man that you jumped leaves the board.",
    },
    Exercise {
        fen: "B:W14,15,17:B10",
        task: "Only one of these men can be jumped. Take it.",
        note: "You cannot jump a piece if the square behind it is full.",
        goal: Goal::Take(1),
        praise: "The other man had a friend behind it.",
    },
    Exercise {
        fen: "B:W10,19,29:B6",
        task: "Take two men in one move.",
        note: "If you land where you can jump again, you keep jumping. Pick each square that you land on.",
        goal: Goal::Take(2),
        praise: "That is a double jump.",
    },
    Exercise {
        fen: "B:W7,15,23,29:B3",
        task: "Take three men in one move.",
        note: "A man can turn left or right between its jumps.",
        goal: Goal::Take(3),
        praise: "Three men at once.",
    },
];

const FORCED_JUMP: &[Exercise] = &[
    Exercise {
        fen: "B:W18,29,32:B2,4,11,14",
        task: "Find the only move that the rules allow.",
        note: "If you can jump, you must. A gold ring shows a piece that can jump. Try another piece first, and see what happens.",
        goal: Goal::Take(1),
        praise: "You had to jump. So does White, whenever White can.",
    },
    Exercise {
        fen: "B:W9,16,24,30:B5,11",
        task: "You have two jumps. Choose the one that takes more.",
        note: "When there are several jumps, you may choose any of them.",
        goal: Goal::Take(2),
        praise: "Two men are better than one.",
    },
    Exercise {
        fen: "B:W14,16:B2,7",
        task: "Make White jump, and then take both white men.",
        note: "White must jump too. Put a man where White has to take it, and look where White will land.",
        goal: Goal::Shot("7-10 14x7 2x11x20"),
        praise: "You gave one man, and took two.",
    },
];

const KINGS: &[Exercise] = &[
    Exercise {
        fen: "B:W21:B10,27",
        task: "Make a king.",
        note: "A man that reaches the far row is crowned, and becomes a king.",
        goal: Goal::Crown,
        praise: "Long live the king.",
    },
    Exercise {
        fen: "B:W21:BK23",
        task: "Move your king back to the blue square.",
        note: "A king moves one square too, but it can go backwards as well as forwards.",
        goal: Goal::Reach(19),
        praise: "No man could have done that.",
    },
    Exercise {
        fen: "B:W18,19,27,29:BK22",
        task: "Take three men with your king.",
        note: "A king can jump backwards and forwards in the same move.",
        goal: Goal::Take(3),
        praise: "Back, and then forwards twice.",
    },
    Exercise {
        fen: "B:W26,27:B22",
        task: "Jump into the far row.",
        note: "Being crowned ends the move, even if the new king could jump again.",
        goal: Goal::Crown,
        praise: "Your king has to wait for your next turn, so the other man can get away.",
    },
];

const STAYING_SAFE: &[Exercise] = &[
    Exercise {
        fen: "B:W22,30:B15",
        task: "One move loses your man. Play the other.",
        note: "Before you move, ask whether White could then jump you.",
        goal: Goal::Safe,
        praise: "White has nothing to jump.",
    },
    Exercise {
        fen: "B:W18,22,23:B5,14",
        task: "White wants to jump your front man. Stop the jump.",
        note: "You can sometimes run away, and sometimes put a friend on the square behind.",
        goal: Goal::Safe,
        praise: "With a friend behind it, your man cannot be jumped.",
    },
    Exercise {
        fen: "B:W23,24:B16",
        task: "Find the safe square.",
        note: "A piece on the edge of the board can never be jumped.",
        goal: Goal::Safe,
        praise: "There is no square behind it to land on.",
    },
];

const WINNING: &[Exercise] = &[
    Exercise {
        fen: "B:W15,23:B11,19",
        task: "Win the game in one move.",
        note: "You win when you have taken all of White's pieces.",
        goal: Goal::Win,
        praise: "White has no pieces left.",
    },
    Exercise {
        fen: "B:W21:B10,17",
        task: "Win the game without taking anything.",
        note: "You also win if it is White's turn and White cannot move. Look: White is about to jump.",
        goal: Goal::Win,
        praise: "White cannot step and cannot jump.",
    },
];

const NUMBERS: &[Exercise] = &[
    Exercise {
        fen: START,
        task: "Pick square 1.",
        note: "The dark squares have numbers, so that moves can be written down. Red's men start on 1 to 12.",
        goal: Goal::Find(1),
        praise: "The numbers start at your right hand.",
    },
    Exercise {
        fen: START,
        task: "Pick square 32.",
        note: "Each row has four numbers. White's men start on 21 to 32.",
        goal: Goal::Find(32),
        praise: "That is the last square.",
    },
    Exercise {
        fen: START,
        task: "Pick square 18.",
        note: "The empty squares in the middle are 13 to 20.",
        goal: Goal::Find(18),
        praise: "It is right in the middle.",
    },
    Exercise {
        fen: START,
        task: "Play 11-15.",
        note: "A move is written as the square that it starts on, a dash, and the square that it ends on.",
        goal: Goal::Play("11-15"),
        praise: "That is the best-known first move of all.",
    },
    Exercise {
        fen: "B:W18,19,22,29,32:B1,4,14,15",
        task: "Play 15x24.",
        note: "A jump is written with an x.",
        goal: Goal::Play("15x24"),
        praise: "Now you can read any book on draughts.",
    },
];

const SHOTS: &[Exercise] = &[
    Exercise {
        fen: "B:W13,15,29:B1,6,12",
        task: "Give one man, and take two.",
        note: "A shot is a gift that White has to take, and that lets you take more in return.",
        goal: Goal::Shot("6-9 13x6 1x10x19"),
        praise: "This shot is called a two-for-one.",
    },
    Exercise {
        fen: "B:W18,26,27,30:B12,16,17,19",
        task: "Give one man, take two, and get a king.",
        note: "Look at each man that you could give away. Where would White land?",
        goal: Goal::Shot("19-23 26x19 16x23x32"),
        praise: "A two-for-one, and a king as well.",
    },
    Exercise {
        fen: "B:W14,16,24:B2,7,13",
        task: "Give one man, and take three.",
        note: "White's men have gaps between them. Bring one of them to your back man.",
        goal: Goal::Shot("7-10 14x7 2x11x20x27"),
        praise: "A three-for-one wins the game.",
    },
    Exercise {
        fen: "B:W16,23,24:B2,10,14",
        task: "Give two men, and take three.",
        note: "Do not be afraid of giving more, if you have counted what comes back.",
        goal: Goal::Shot("14-18 23x14x7 2x11x20x27"),
        praise: "A three-for-two. You are ready for the puzzles.",
    },
];
