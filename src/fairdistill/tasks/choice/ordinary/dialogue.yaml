# Model-written. The questions ask what a short exchange shows about its speakers or what they mean.
- context: "\"Coming for a swim?\" asked Delia. \"I've got a deadline at five,\" said Mohan, without looking up."
  question: "Who is going to keep working?"
  answer: "Mohan"
  wrong: ["Delia"]
  reply: "Mohan is going to keep working to meet the deadline."
- context: "Arvid: Excuse me, is the town hall this way? Nasima: No, go back and turn left at the fountain."
  question: "Who needs directions?"
  answer: "Arvid"
  wrong: ["Nasima"]
  reply: "Arvid needs directions to the town hall."
- context: "\"That looks heavy, shall I take one end?\" said Itzel. \"Oh, yes please,\" panted Graham."
  question: "Who was carrying the load alone?"
  answer: "Graham"
  wrong: ["Itzel"]
  reply: "Graham was carrying it alone until help was offered."
- context: "\"Keep the change,\" said Boris. \"That's kind of you, have a good evening,\" said Amal."
  question: "Who left a tip?"
  answer: "Boris"
  wrong: ["Amal"]
  reply: "Boris left a tip by not taking the change."
- context: "Wen asked, \"How was Morocco?\" Philippa answered, \"Wonderful, but I still haven't unpacked.\""
  question: "Who has been traveling?"
  answer: "Philippa"
  wrong: ["Wen"]
  reply: "Philippa has just come back from Morocco."
- context: "\"Could you turn it down a little? I can hear every note through the wall,\" said Eilidh. \"Sorry, I'll use headphones,\" said Kunle."
  question: "Who was playing music?"
  answer: "Kunle"
  wrong: ["Eilidh"]
  reply: "Kunle was playing it and offered to use headphones."
- context: "Jovan: I'll have it back to you by Friday. Marguerite: No rush, I hardly ever use that drill."
  question: "Who is borrowing the drill?"
  answer: "Jovan"
  wrong: ["Marguerite"]
  reply: "Jovan is borrowing it until Friday."
- context: "\"Congratulations, when do you start?\" cried Sakura. \"On the first of the month,\" said Ennio."
  question: "Who has a new job?"
  answer: "Ennio"
  wrong: ["Sakura"]
  reply: "Ennio has the new job and starts on the first."
- context: "\"Is this seat taken?\" Tahlia asked. Rustam moved his coat off it and said, \"It's all yours.\""
  question: "Who is about to sit down?"
  answer: "Tahlia"
  wrong: ["Rustam"]
  reply: "Tahlia is about to take the free seat."
- context: "\"Bless you, that's the fifth time,\" said Henrietta. \"It's the pollen,\" said Yaw, reaching for a tissue."
  question: "Who has been sneezing?"
  answer: "Yaw"
  wrong: ["Henrietta"]
  reply: "Yaw has been sneezing because of the pollen."
- context: "Casimir texted, \"I'm outside, which bell is yours?\" Noelani replied, \"Top one, I'll buzz you in.\""
  question: "Who is the visitor?"
  answer: "Casimir"
  wrong: ["Noelani"]
  reply: "Casimir is the visitor, waiting outside."
- context: "\"You were right, it did rain,\" admitted Fenna. \"I told you to bring a coat,\" said Jalen."
  question: "Who predicted the weather correctly?"
  answer: "Jalen"
  wrong: ["Fenna"]
  reply: "Jalen correctly predicted the rain."
- context: "\"Don't tell me how it ends!\" begged Ludo. \"My lips are sealed,\" said Shabnam."
  question: "Who has not finished the story yet?"
  answer: "Ludo"
  wrong: ["Shabnam"]
  reply: "Ludo has not finished it and wants no spoilers."
- context: "Kirra: Would you take eighty for it? Matthias: Ninety, and I'll throw in the helmet."
  question: "Who is selling?"
  answer: "Matthias"
  wrong: ["Kirra"]
  reply: "Matthias is selling, and offers the helmet as an extra."
- context: "\"You must give me the recipe,\" said Olamide, taking a third helping. \"It's mostly lentils and patience,\" said Ruth."
  question: "Who is paying a compliment?"
  answer: "Olamide"
  wrong: ["Ruth"]
  reply: "Olamide is complimenting the dish."
- context: "\"You're on mute,\" said Anh. A moment later Fergus said, \"Sorry, can you hear me now?\""
  question: "Whose microphone was off?"
  answer: "Fergus's"
  wrong: ["Anh's"]
  reply: "Fergus's microphone was off."
- context: "\"I'd love some cake, but I'm completely full,\" said Zora. \"Then I'll have her slice too,\" said Ebo."
  question: "Who is declining dessert?"
  answer: "Zora"
  wrong: ["Ebo"]
  reply: "Zora is declining, being too full."
- context: "\"Checkmate,\" said Nilufar. \"Again? That's three in a row,\" groaned Barnaby."
  question: "Who keeps winning?"
  answer: "Nilufar"
  wrong: ["Barnaby"]
  reply: "Nilufar keeps winning, three games in a row."
- context: "Quentin asked whether anyone had seen his glasses. \"Try the top of your head,\" said Abebi."
  question: "Who spotted the glasses?"
  answer: "Abebi"
  wrong: ["Quentin"]
  reply: "Abebi spotted them on his head."
- context: "\"Oh, wonderful, another flat tire, just what I wanted,\" said Stig. \"Mine are both fine,\" said Rosalind."
  question: "Who is being sarcastic?"
  answer: "Stig"
  wrong: ["Rosalind"]
  reply: "Stig is being sarcastic about the flat tire."
- context: "Mauricio: Shall we say Tuesday? Hina: I'm away until Wednesday night, so how about Thursday? Mauricio: Perfect."
  question: "When will they meet?"
  answer: "Thursday"
  wrong: ["Tuesday", "Wednesday"]
  reply: "They agreed to meet on Thursday."
- context: "\"Soup or salad?\" asked Leandro. \"Something hot, please, I'm frozen,\" said Oksana."
  question: "What does Oksana want?"
  answer: "Soup"
  wrong: ["Salad"]
  reply: "She wants soup, the hot option."
- context: "\"Did you enjoy the play?\" asked Tamsin. \"I left at the interval and wished I'd gone sooner,\" said Gopal."
  question: "What did Gopal think of the play?"
  answer: "He disliked it"
  wrong: ["He adored it"]
  reply: "He disliked it enough to leave halfway."
- context: "\"Mind the step, the light in my hallway is broken,\" said Efrain. \"Thanks, what a lovely place,\" said Liesel."
  question: "Who lives here?"
  answer: "Efrain"
  wrong: ["Liesel"]
  reply: "Efrain lives there, since it is his hallway."
- context: "\"I'm afraid you have the wrong number,\" said Cyrus. \"Oh, I do apologize,\" said Malia."
  question: "Who placed the call?"
  answer: "Malia"
  wrong: ["Cyrus"]
  reply: "Malia placed the call and misdialed."
- context: "Ragnhild: How do you spell your surname? Tunji: With two Ls and no E. Ragnhild: Thanks, you're on the list."
  question: "Who is taking down names?"
  answer: "Ragnhild"
  wrong: ["Tunji"]
  reply: "Ragnhild is taking down names for the list."
- context: "\"Wake me when we get to the border,\" murmured Paolo. \"Will do,\" said Xiulan, changing gear."
  question: "Who is at the wheel?"
  answer: "Xiulan"
  wrong: ["Paolo"]
  reply: "Xiulan is at the wheel, changing gear."
- context: "\"I haven't eaten since six this morning,\" said Dunya. \"I've only just had lunch, so take my sandwich,\" said Alasdair."
  question: "Who is hungry?"
  answer: "Dunya"
  wrong: ["Alasdair"]
  reply: "Dunya is hungry, having had nothing since early morning."
- context: "\"It's forgotten, it was only a mug,\" said Kehinde. \"Still, let me buy you a new one,\" said Vera."
  question: "Who broke the mug?"
  answer: "Vera"
  wrong: ["Kehinde"]
  reply: "Vera broke it and is offering a replacement."
- context: "\"A little to the left, and now smile!\" called Ismail. \"Hurry up, my cheeks hurt,\" said Thora."
  question: "Who is holding the camera?"
  answer: "Ismail"
  wrong: ["Thora"]
  reply: "Ismail is holding the camera and directing the pose."
