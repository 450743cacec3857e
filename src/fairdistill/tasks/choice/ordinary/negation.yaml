# Model-written. The questions turn on a negation, an exception or a denial in the text.
- context: "It was not Marisa who asked for the window to be closed, but Tobias."
  question: "Who made no such request?"
  answer: "Marisa"
  wrong: ["Tobias"]
  reply: "Marisa was the one who did not ask for it to be closed."
- context: "Unlike Chinedu, Annika has never been on a plane."
  question: "Who has flown?"
  answer: "Chinedu"
  wrong: ["Annika"]
  reply: "Chinedu is the one who has flown."
- context: "Leif never misses a rehearsal. Padma cannot say the same."
  question: "Who has been absent at least once?"
  answer: "Padma"
  wrong: ["Leif"]
  reply: "Padma has missed at least one rehearsal."
- context: "Rania does not dislike olives at all; in fact she can't get enough. Hamish won't touch them."
  question: "Who would welcome olives on the pizza?"
  answer: "Rania"
  wrong: ["Hamish"]
  reply: "Rania would welcome them."
- context: "Everyone at the table except Goran ordered dessert. Yuki was sitting right across from him."
  question: "Which of the two had dessert coming?"
  answer: "Yuki"
  wrong: ["Goran"]
  reply: "Yuki had dessert coming, like nearly everyone at the table."
- context: "Neither rain nor a broken sandal kept Abeni from the market. Claude, however, never made it out of the house."
  question: "Who got to the market?"
  answer: "Abeni"
  wrong: ["Claude"]
  reply: "Abeni got there despite the setbacks."
- context: "Soren no longer drinks coffee, and Latoya has not given it up and has no plans to."
  question: "Who still drinks coffee?"
  answer: "Latoya"
  wrong: ["Soren"]
  reply: "Latoya still drinks it."
- context: "Mirela did not forget her passport. If only that were true of Jun!"
  question: "Who left a passport behind?"
  answer: "Jun"
  wrong: ["Mirela"]
  reply: "Jun is the one who forgot it."
- context: "Not once did Ezra complain on the long climb, whereas Thuy hardly stopped grumbling."
  question: "Who climbed without complaint?"
  answer: "Ezra"
  wrong: ["Thuy"]
  reply: "Ezra made the climb without complaining."
- context: "Valentina failed to find the trailhead. Musa had no trouble doing so."
  question: "Who found the start of the trail?"
  answer: "Musa"
  wrong: ["Valentina"]
  reply: "Musa found it easily."
- context: "Nobody but Ifeoma knows the code to the bike lock, not even her brother Uche."
  question: "Who can open the lock?"
  answer: "Ifeoma"
  wrong: ["Uche"]
  reply: "Only Ifeoma can open it."
- context: "Bastian turned down the invitation. Keala said she wouldn't miss it for the world."
  question: "Who plans to attend?"
  answer: "Keala"
  wrong: ["Bastian"]
  reply: "Keala plans to be there."
- context: "The rumor that Halima had quit the band turned out to be false. It was Jens who had left."
  question: "Who is still in the band?"
  answer: "Halima"
  wrong: ["Jens"]
  reply: "Halima is still a member."
- context: "Nuno would have come to the reunion if he had not been snowed in. Birgit would have stayed home if her sister had not talked her into going."
  question: "Who was at the reunion?"
  answer: "Birgit"
  wrong: ["Nuno"]
  reply: "Birgit was there, thanks to her sister."
- context: "Siddharth is anything but an early riser. Wren is never in bed after five in the morning."
  question: "Who sleeps late?"
  answer: "Siddharth"
  wrong: ["Wren"]
  reply: "Siddharth is the late sleeper."
- context: "Cosima has yet to hand in her form. Baraka has nothing left to hand in."
  question: "Who needs a reminder?"
  answer: "Cosima"
  wrong: ["Baraka"]
  reply: "Cosima needs one, since her form is still outstanding."
- context: "Alejandro almost missed the bus, and Nasrin almost caught it."
  question: "Who was on the bus when it left?"
  answer: "Alejandro"
  wrong: ["Nasrin"]
  reply: "Alejandro was on it, though only just."
- context: "Dara takes tea with milk but no sugar. Ansel takes it with sugar but without milk."
  question: "Whose cup has no milk in it?"
  answer: "Ansel's"
  wrong: ["Dara's"]
  reply: "Ansel's cup is the one without milk."
- context: "There isn't a song on the album that Makena doesn't know by heart. Ulrich doesn't know a single one."
  question: "Who could sing along?"
  answer: "Makena"
  wrong: ["Ulrich"]
  reply: "Makena could sing along to every track."
- context: "Fyodor had no objection to the new route. Lupe was far from happy with it and said so."
  question: "Who opposed the route?"
  answer: "Lupe"
  wrong: ["Fyodor"]
  reply: "Lupe was the one against it."
- context: "Neither Ama nor Stellan owns a car, so the third friend, Reza, will be taking his."
  question: "Whose car will they use?"
  answer: "Reza's"
  wrong: ["Ama's", "Stellan's"]
  reply: "They will use Reza's car."
- context: "The pool is open daily apart from Mondays."
  question: "On which day can you not swim there?"
  answer: "Monday"
  wrong: ["Wednesday", "Saturday", "Sunday"]
  reply: "You cannot swim there on Monday."
- context: "The salad comes with cucumber, feta and onion. Ottilie asked them to leave out nothing but the onion."
  question: "What will be missing from her salad?"
  answer: "Onion"
  wrong: ["Cucumber", "Feta"]
  reply: "Only the onion will be left out."
- context: "Tevita didn't deny moving the ladder; he cheerfully admitted it. Clara had not been near it."
  question: "Who had nothing to do with moving the ladder?"
  answer: "Clara"
  wrong: ["Tevita"]
  reply: "Clara had nothing to do with it."
- context: "No sooner had Jiho sat down than he was asleep. Renata did not close her eyes for the whole journey."
  question: "Who stayed awake?"
  answer: "Renata"
  wrong: ["Jiho"]
  reply: "Renata stayed awake the whole way."
- context: "Gulsen refused to sell her old records. Patrice saw no reason not to sell his, and did."
  question: "Who still has a record collection?"
  answer: "Gulsen"
  wrong: ["Patrice"]
  reply: "Gulsen still has hers."
- context: "The sign says, \"Do not use the side door or the garage. No entrance other than the courtyard gate is open.\""
  question: "How should visitors get in?"
  answer: "The courtyard gate"
  wrong: ["The side door", "The garage"]
  reply: "Visitors should use the courtyard gate."
- context: "It is not true that Matilda failed the exam. The one who did not pass was Kiran."
  question: "Who passed?"
  answer: "Matilda"
  wrong: ["Kiran"]
  reply: "Matilda passed the exam."
- context: "Eamon cannot read the menu without his glasses. Zawadi has never needed any."
  question: "Who wears glasses?"
  answer: "Eamon"
  wrong: ["Zawadi"]
  reply: "Eamon wears them, at least for reading."
- context: "Lucian did everything on the list but the vacuuming, which Noura did instead of going for her run."
  question: "Who vacuumed?"
  answer: "Noura"
  wrong: ["Lucian"]
  reply: "Noura did the vacuuming."
