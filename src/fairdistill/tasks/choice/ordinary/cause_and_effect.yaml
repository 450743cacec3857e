# Model-written. The questions ask what brought something about or what came of it.
- context: "A frost settled on the allotment overnight, and by morning the seedlings were black and limp. There was no sign of slugs."
  question: "What killed the seedlings?"
  answer: "Frost"
  wrong: ["Slugs"]
  reply: "The overnight frost killed them."
- context: "Traffic was light, yet Imogen was an hour late. Her alarm had never gone off."
  question: "What made her late?"
  answer: "The alarm"
  wrong: ["The traffic"]
  reply: "The alarm failed to go off, which made her late."
- context: "Davit washed his wool sweater on the hottest setting. Now the sleeves barely reach his elbows."
  question: "What did the wash do to the sweater?"
  answer: "Shrank it"
  wrong: ["Stretched it", "Dyed it"]
  reply: "The hot wash shrank it."
- context: "A red sock slipped in with the white towels and a new detergent. Everything came out pink."
  question: "What changed the color of the towels?"
  answer: "The red sock"
  wrong: ["The new detergent"]
  reply: "The red sock bled its dye into them."
- context: "Suspecting the bulb, Nkosi replaced it, but the lamp stayed dark. It lit up the moment he changed the fuse."
  question: "What had been at fault?"
  answer: "The fuse"
  wrong: ["The bulb"]
  reply: "The fuse was at fault, since changing it fixed the lamp."
- context: "Yevgenia sneezes whenever the cat is in the room and stops when it leaves. The lilies stay on the table either way."
  question: "What sets off her sneezing?"
  answer: "The cat"
  wrong: ["The lilies"]
  reply: "The cat sets it off."
- context: "The freezer door was left open all weekend in a warm kitchen."
  question: "What happened to the sorbet inside?"
  answer: "It melted"
  wrong: ["It hardened", "It burned"]
  reply: "It melted in the warm air."
- context: "Despite the drizzle, the match went on until the floodlights failed and nobody could see the ball."
  question: "What stopped play?"
  answer: "The floodlights"
  wrong: ["The drizzle"]
  reply: "Play stopped because the floodlights failed."
- context: "After an evening of shouting over the band, Lamar could only whisper. The walk home in the cold had nothing to do with it."
  question: "Why did he lose his voice?"
  answer: "The shouting"
  wrong: ["The cold walk"]
  reply: "The shouting wore out his voice."
- context: "Ever since Filippa put a few drops of oil on the hinge, the baby sleeps through the door being opened."
  question: "What did the oil do?"
  answer: "Stopped a squeak"
  wrong: ["Jammed the lock", "Stained the floor"]
  reply: "The oil stopped a squeak in the hinge."
- context: "Two basil plants got the same water and the same soil. The one in the dark cupboard turned pale, while the one on the sill thrived."
  question: "What did the pale plant lack?"
  answer: "Light"
  wrong: ["Water", "Soil"]
  reply: "It lacked light, the only thing that differed."
- context: "A gust caught the open window, which swung in and knocked over the vase. The puppy slept through it all."
  question: "What started the accident?"
  answer: "The gust"
  wrong: ["The puppy"]
  reply: "The gust started it by catching the window."
- context: "Oluwaseun shook the can of soda hard and then opened it at once."
  question: "What happened next?"
  answer: "It sprayed out"
  wrong: ["It froze solid", "It turned to syrup"]
  reply: "It sprayed out, as shaken soda does."
- context: "The cafe kept its prices the same all year. Its takings doubled in the week when a glowing review appeared, with new customers waving the clipping."
  question: "What brought in the new customers?"
  answer: "The review"
  wrong: ["The prices"]
  reply: "The review brought them in."
- context: "A nail was sticking out of Mirjam's flat tire. The valve was in perfect condition."
  question: "What let the air out?"
  answer: "The nail"
  wrong: ["The valve"]
  reply: "The nail punctured the tire."
- context: "Leaves had blocked the gutter, so the rain spilled over and soaked the wall. The roof tiles were all sound."
  question: "What should be fixed to keep the wall dry?"
  answer: "The gutter"
  wrong: ["The roof tiles"]
  reply: "The gutter should be cleared of leaves."
- context: "Anselm mistook the salt for sugar and stirred two spoonfuls into his tea."
  question: "How did the tea taste?"
  answer: "Salty"
  wrong: ["Sweet", "Minty"]
  reply: "It tasted salty because of the mix-up."
- context: "Rather than the long hike, it was her stiff new boots that gave Parvati blisters; they had rubbed within the first five minutes."
  question: "What caused the blisters?"
  answer: "The new boots"
  wrong: ["The long hike"]
  reply: "The new boots caused them by rubbing."
- context: "The headlights were left on all night. In the morning the tank was full, but the engine would not even turn over."
  question: "Why would the car not start?"
  answer: "A flat battery"
  wrong: ["An empty tank"]
  reply: "The headlights had left it with a flat battery."
- context: "Beavers built a dam across the stream, and within a month the meadow above it was under water."
  question: "What was the result of the dam?"
  answer: "A flooded meadow"
  wrong: ["A grass fire", "A dried-up field"]
  reply: "The result was a flooded meadow."
- context: "The mirror was clear when Jacinta stepped into the hot shower and misted over when she stepped out."
  question: "What clouded the mirror?"
  answer: "Steam"
  wrong: ["Dust", "Toothpaste"]
  reply: "Steam from the shower clouded it."
- context: "Torsten's eyes were streaming as he chopped the onions, though the radio was playing a cheerful tune."
  question: "What brought on the tears?"
  answer: "The onions"
  wrong: ["The radio"]
  reply: "The onions made his eyes water."
- context: "The smoke alarm went off at breakfast. The candles had not been lit for weeks, but the toast was coal black."
  question: "What triggered the alarm?"
  answer: "The toast"
  wrong: ["The candles"]
  reply: "The toast triggered it by burning."
- context: "Because so few people signed up, the pottery class was dropped, and its room went to the chess club."
  question: "Why was the class dropped?"
  answer: "Low enrollment"
  wrong: ["A broken kiln", "A noisy room"]
  reply: "It was dropped because of low enrollment."
- context: "Maryam's poster hung in a sunny shop window for three summers. Its twin, kept in a drawer, is still bright."
  question: "What faded the poster?"
  answer: "Sunlight"
  wrong: ["Damp", "Smoke"]
  reply: "Sunlight faded it over those three summers."
- context: "Ignacio typed the wrong code three times. The phone's rule is that three wrong tries lock it for an hour."
  question: "What was the consequence?"
  answer: "The phone locked"
  wrong: ["The screen cracked", "The photos vanished"]
  reply: "The phone locked for an hour."
- context: "The bed was comfortable and the street was quiet, but the double espresso at ten kept Wanda staring at the ceiling."
  question: "Why could Wanda not sleep?"
  answer: "The espresso"
  wrong: ["The bed", "The street"]
  reply: "The espresso kept her awake."
- context: "Ice coated the front step, and Kenta's feet shot out from under him. His laces were neatly tied."
  question: "What made him fall?"
  answer: "The ice"
  wrong: ["The laces"]
  reply: "The ice on the step made him slip."
- context: "A child let go of a helium balloon in the middle of an open field."
  question: "Where did the balloon go?"
  answer: "Up into the sky"
  wrong: ["Down into the grass"]
  reply: "It floated up into the sky."
- context: "The calls kept dropping on both the old phone and the new one, but only ever inside the tunnel."
  question: "What is to blame for the dropped calls?"
  answer: "The tunnel"
  wrong: ["The old phone"]
  reply: "The tunnel is to blame, since calls drop only there."
